package dev.aftermath.quarkus.client.kafka;

import dev.aftermath.protocol.kafka.KafkaProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.TargetDiscovery;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each channel gets a proxy of its own, also where it shares {@code kafka.bootstrap.servers} with the others. */
public final class KafkaClients extends Clients {
    static final String SERVERS = "bootstrap.servers";
    static final String SHARED = "kafka";
    private static final String TLS_DETOUR =
            "under TLS the brokers' addresses in their replies can't be rewritten, so only the client's first connections are faulted. Use PLAINTEXT or SASL_PLAINTEXT for tests";
    private static final Pattern CLIENT_TYPES =
            Pattern.compile("org\\.apache\\.kafka\\.clients\\.\\w+\\.(Kafka)?(Producer|Consumer|Admin(Client)?)");
    private static final Pattern EMITTER_TYPES = Pattern.compile(
            "(org\\.eclipse\\.microprofile|io\\.smallrye)\\.reactive\\.messaging\\..*(Emitter|KafkaTransactions|KafkaRequestReply)|io\\.smallrye\\.mutiny\\.Multi");

    private final boolean channels;

    private KafkaClients(Targets targets, String root) {
        super(targets, root, Pattern.quote(SERVERS));
        channels = !root.equals(SHARED);
    }

    public static List<TargetDiscovery> all(Targets targets) {
        return Stream.of(SHARED, "mp.messaging.outgoing", "mp.messaging.incoming")
                .<TargetDiscovery>map(root -> new KafkaClients(targets, root))
                .toList();
    }

    @Override
    protected String targetName(String client) {
        return "kafka:" + client;
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        if (channels == client.name().equals(Client.DEFAULT)) {
            return Optional.empty();
        }
        Settings settings = new Settings(client, channels);
        Optional<String> servers = settings.get(SERVERS).filter(list -> !list.isEmpty());
        if (servers.isEmpty()) {
            return servers;
        }
        boolean tls = settings.get("security.protocol")
                .orElse("")
                .toUpperCase(Locale.ROOT)
                .contains("SSL");
        boolean verifiesName = tls
                && !settings.get("ssl.endpoint.identification.algorithm")
                        .orElse("https")
                        .isEmpty();
        // Dev Services put the listener's name before the address.
        String list = servers.get().replaceAll("[\\w-]+://", "");
        return standBefore(
                client,
                new Servers(
                        () -> new KafkaProtocol(tls),
                        swap -> Server.swapAll(list, 9092, swap),
                        verifiesName,
                        tls ? TLS_DETOUR : null));
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        if (!channels) {
            return Client.among(CLIENT_TYPES.matcher(type.getName()).matches(), qualifiers);
        }
        return EMITTER_TYPES.matcher(type.getName()).matches()
                ? Client.namedBy(qualifiers, "org.eclipse.microprofile.reactive.messaging.Channel")
                : Optional.empty();
    }
}
