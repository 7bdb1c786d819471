package dev.aftermath.quarkus.client.mongodb;

import com.mongodb.MongoCredential;
import dev.aftermath.protocol.mongodb.MongoDocuments;
import dev.aftermath.protocol.mongodb.MongoProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Login;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class MongoClients extends Clients {
    private static final int PORT = 27017;
    private static final String URL = "connection-string";
    private static final Set<String> TYPES =
            Set.of("com.mongodb.client.MongoClient", "io.quarkus.mongodb.reactive.ReactiveMongoClient");

    public MongoClients(Targets targets) {
        super(targets, "quarkus.mongodb", URL + "|hosts(?:\\[\\d{1,4}])?");
    }

    @Override
    protected String targetName(String client) {
        return "mongodb:" + client;
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        boolean isUrl = client.key().equals(URL);
        // The connection string wins over the hosts, and a list written by elements over their default.
        if (client.value().isEmpty()
                || (!isUrl && client.get(URL).isPresent())
                || (client.key().equals("hosts") && client.get("hosts[0]").isPresent())) {
            return Optional.empty();
        }
        String address = client.value().orElseThrow();
        if (address.startsWith("mongodb+srv:")) {
            return leaveAlone(client, "the driver looks its servers up in DNS. Use a mongodb:// address for tests");
        }
        boolean discovers = address.matches("(?i).*[?&;](replicaSet=|directConnection=false).*|[^?]*,[^@]*")
                || client.key().contains("[")
                || client.get("replica-set-name").isPresent();
        return standBefore(
                client,
                new Servers(
                        () -> new MongoProtocol(server -> new MongoDocuments(
                                server, isUrl ? address : "mongodb://localhost", credential(client))),
                        swap -> isUrl ? Server.swapInUrls(address, PORT, swap) : Server.swapAll(address, PORT, swap),
                        address.matches("(?i).*[?&;](tls|ssl)=(true|yes|1).*")
                                || client.isOn("tls")
                                || client.get("tls-configuration-name").isPresent(),
                        discovers
                                ? "the driver learns the replica set's own addresses. Name one host, with no replicaSet, for tests"
                                : null));
    }

    /** The one that is configured beside the connection string, if any is. */
    private static @Nullable MongoCredential credential(Client client) {
        Properties login = Login.under(client.property("credentials"));
        String source = Stream.of("credentials.auth-source", "database")
                .flatMap(
                        key -> Targets.current().config().getOptionalValue(client.property(key), String.class).stream())
                .findFirst()
                .orElse("admin");
        return login.containsKey("user")
                ? MongoCredential.createCredential(
                        login.getProperty("user"),
                        source,
                        login.getProperty("password", "").toCharArray())
                : null;
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        return Client.among(TYPES.contains(type.getName()), qualifiers, "io.quarkus.mongodb.MongoClientName");
    }
}
