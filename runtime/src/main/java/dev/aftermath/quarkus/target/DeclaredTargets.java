package dev.aftermath.quarkus.target;

import dev.aftermath.protocol.grpc.GrpcProtocol;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.protocol.kafka.KafkaProtocol;
import dev.aftermath.protocol.mongodb.MongoDocuments;
import dev.aftermath.protocol.mongodb.MongoProtocol;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.protocol.smtp.SmtpProtocol;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.RawTcp;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Targets that the user declares by the property that holds their address. */
public final class DeclaredTargets {

    private static final Map<String, Function<String, Protocol>> PROTOCOLS = new TreeMap<>(Map.of(
            "http", property -> new HttpProtocol(List.of()),
            "grpc", property -> new GrpcProtocol(List.of()),
            "tcp", property -> new RawTcp(),
            "postgresql", property -> new PostgresProtocol(),
            "smtp", property -> new SmtpProtocol(),
            "redis", property -> new RedisProtocol(),
            "kafka", property -> new KafkaProtocol(),
            "mongodb",
                    property -> new MongoProtocol(server -> new MongoDocuments(
                            server,
                            valueOf(property).startsWith("mongodb://") ? valueOf(property) : "mongodb://localhost",
                            null))));

    private DeclaredTargets() {}

    public static void add(Targets targets, String key, AftermathConfig.DeclaredTarget declared) {
        Function<String, Protocol> protocols = PROTOCOLS.get(declared.protocol().toLowerCase(Locale.ROOT));
        if (protocols == null) {
            throw new IllegalArgumentException("quarkus.aftermath.targets." + key + ".protocol is '"
                    + declared.protocol() + "'. Use one of: " + String.join(", ", PROTOCOLS.keySet()) + ".");
        }
        String property = declared.property();
        DeclaredPostgres postgres =
                declared.protocol().equalsIgnoreCase("postgresql") ? new DeclaredPostgres(property) : null;
        Protocol protocol = postgres != null ? postgres.protocol() : protocols.apply(property);
        ProxiedTarget target = protocol instanceof HttpProtocol http
                ? new HttpTarget("custom:" + key, property, http, targets)
                : new ProxiedTarget("custom:" + key, property, protocol, targets::network, targets.recorder());
        target.leaveUnused(property + " is not set");
        targets.add(target);
        declared.portProperty()
                .ifPresentOrElse(
                        portProperty -> rewriteBoth(targets, target, property, portProperty),
                        () -> targets.rewrite(
                                property,
                                config -> config.get(property)
                                        .flatMap(value -> rewrite(target, value)
                                                .map(proxied -> postgres == null
                                                        ? proxied
                                                        : postgres.rewrite(value, proxied)))));
    }

    private static String valueOf(String property) {
        return Targets.current().config().getValue(property, String.class);
    }

    private static void rewriteBoth(Targets targets, ProxiedTarget target, String hostProperty, String portProperty) {
        Function<Rewriter.Original, Optional<Server>> proxied = config -> config.get(hostProperty)
                .flatMap(host -> config.get(portProperty)
                        .flatMap(port -> standBefore(target, host.strip() + ":" + port.strip())))
                .map(address -> Server.parse(address, Server.NO_USUAL_PORT));
        targets.rewrite(hostProperty, config -> proxied.apply(config).map(Server::host));
        targets.rewrite(portProperty, config -> proxied.apply(config).map(server -> Integer.toString(server.port())));
    }

    private static Optional<String> rewrite(ProxiedTarget target, String value) {
        return target instanceof HttpTarget http && value.contains("://")
                ? http.standBefore(value)
                : standBefore(target, value.strip());
    }

    private static Optional<String> standBefore(ProxiedTarget target, String address) {
        try {
            String proxied = Server.swapIn(
                    address,
                    server -> Server.parse(server, Server.NO_USUAL_PORT)
                            .behind(target.proxy())
                            .toString());
            target.leaveAlone(null);
            return Optional.of(proxied);
        } catch (Server.Unproxyable obstacle) {
            target.leaveAlone(
                    target.origin() + " doesn't name one host and its port. Write the port out, or set port-property");
            return Optional.empty();
        }
    }
}
