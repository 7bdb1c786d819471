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

/** Adds the target discovery of each data library that the application has. */
@io.quarkus.runtime.annotations.Recorder
public class DataRecorder {
    public void datasources(boolean reactive) {
        Targets.current().add(new Datasources(Targets.current(), reactive));
    }

    public void jdbc() {
        AgroalConnections.install();
        datasources(false);
    }

    public void mailers(LaunchMode mode) {
        Targets.current().add(new Mailers(Targets.current(), mode.isDevOrTest()));
    }

    public void redis() {
        RedisClients.disableFalseAssertion();
        Targets.current().add(new RedisClients(Targets.current()));
    }

    public void mongo() {
        Targets.current().add(new MongoClients(Targets.current()));
    }

    public void langChain4j() {
        AiClients.all(Targets.current()).forEach(Targets.current()::add);
    }

    public void kafka() {
        KafkaClients.all(Targets.current()).forEach(Targets.current()::add);
    }
}
