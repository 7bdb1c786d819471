package dev.aftermath.quarkus.client.mongodb;

import dev.aftermath.protocol.mongodb.MongoProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Set;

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
                        MongoProtocol::new,
                        swap -> isUrl ? Server.swapInUrls(address, PORT, swap) : Server.swapAll(address, PORT, swap),
                        address.matches("(?i).*[?&;](tls|ssl)=(true|yes|1).*")
                                || client.isOn("tls")
                                || client.get("tls-configuration-name").isPresent(),
                        discovers
                                ? "the driver learns the replica set's own addresses. Name one host, with no replicaSet, for tests"
                                : null));
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        return Client.among(TYPES.contains(type.getName()), qualifiers, "io.quarkus.mongodb.MongoClientName");
    }
}
