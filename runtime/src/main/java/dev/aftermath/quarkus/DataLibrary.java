package dev.aftermath.quarkus;

import dev.aftermath.quarkus.client.agroal.AgroalConnections;
import dev.aftermath.quarkus.client.datasource.Datasources;
import dev.aftermath.quarkus.client.kafka.KafkaClients;
import dev.aftermath.quarkus.client.langchain4j.AiClients;
import dev.aftermath.quarkus.client.mailer.Mailers;
import dev.aftermath.quarkus.client.mongodb.MongoClients;
import dev.aftermath.quarkus.client.redis.RedisClients;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.LaunchMode;

/** The libraries whose clients are found by their properties. They go by artifact, as not all of them declare a capability. */
public enum DataLibrary {
    JDBC("io.quarkus:quarkus-agroal"),
    REACTIVE_SQL("io.quarkus:quarkus-reactive-datasource"),
    MAILER("io.quarkus:quarkus-mailer"),
    REDIS("io.quarkus:quarkus-redis-client"),
    MONGODB("io.quarkus:quarkus-mongodb-client"),
    KAFKA("io.quarkus:quarkus-kafka-client"),
    LANGCHAIN4J("io.quarkiverse.langchain4j:quarkus-langchain4j-core");

    private final String artifact;

    DataLibrary(String artifact) {
        this.artifact = artifact;
    }

    /** Its group and artifact id, joined by a colon. */
    public String artifact() {
        return artifact;
    }

    /** Adds the discovery of its targets. */
    public void addTo(Targets targets, LaunchMode mode) {
        switch (this) {
            case JDBC -> {
                AgroalConnections.install();
                targets.add(new Datasources(targets, false));
            }
            case REACTIVE_SQL -> targets.add(new Datasources(targets, true));
            case MAILER -> targets.add(new Mailers(targets, mode.isDevOrTest()));
            case REDIS -> {
                RedisClients.disableFalseAssertion();
                targets.add(new RedisClients(targets));
            }
            case MONGODB -> targets.add(new MongoClients(targets));
            case KAFKA -> KafkaClients.all(targets).forEach(targets::add);
            case LANGCHAIN4J -> AiClients.all(targets).forEach(targets::add);
        }
    }
}
