package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.protocol.grpc.GrpcProtocol;
import dev.aftermath.quarkus.target.Rewriter;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.quarkus.grpc.GrpcClient;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One named gRPC client. In a test it ignores its {@code port}, and calls {@code test-port} or the application's own server. */
final class GrpcTarget extends ProxiedTarget {
    private static final String ROOT = "quarkus.grpc.clients.";
    static final String PREFIX = "grpc-client:";

    private static final String USUAL_PORT = "9000";

    private final String client;
    private final List<Class<?>> types;
    private final String portKey;
    private volatile boolean discovered;
    private volatile int ownServerPort;
    private volatile @Nullable String ownServerHost;

    GrpcTarget(String client, List<Class<?>> types, boolean test, Targets targets) {
        super(
                PREFIX + client,
                ROOT + client + (test ? ".host and .test-port" : ".host and .port"),
                new GrpcProtocol(
                        types.stream().map(Stubs::methods).flatMap(List::stream).toList()),
                targets::network,
                targets.recorder());
        this.client = client;
        this.types = List.copyOf(types);
        portKey = test ? "test-port" : "port";
    }

    void register(Targets targets) {
        targets.add(this);
        for (String prefix : prefixes()) {
            targets.rewrite(prefix + "host", config -> standBefore(config).map(Server::host));
            targets.rewrite(
                    prefix + portKey, config -> standBefore(config).map(proxied -> Integer.toString(proxied.port())));
        }
    }

    private List<String> prefixes() {
        return List.of(ROOT + client + ".", ROOT + '"' + client + "\".");
    }

    private Optional<String> setting(Rewriter.Original config, String key) {
        return prefixes().stream()
                .flatMap(prefix -> config.get(prefix + key).stream())
                .map(String::strip)
                .findFirst();
    }

    private Optional<Server> standBefore(Rewriter.Original config) {
        String host = setting(config, "host").orElse("localhost");
        Optional<String> port =
                setting(config, portKey).or(() -> Optional.of(USUAL_PORT).filter(usual -> portKey.equals("port")));
        boolean encrypted = setting(config, "plain-text")
                .map(plain -> !Rewriter.Original.isTrue(plain))
                .orElseGet(() -> setting(config, "ssl.trust-store").isPresent());
        if (setting(config, "name-resolver").filter("stork"::equalsIgnoreCase).isPresent()
                && !is(config, "use-quarkus-grpc-client")) {
            // The host is the name of a service, and stays. A ProxiedResolver swaps the addresses that Stork finds.
            ((GrpcProtocol) protocol()).encrypted(encrypted);
            discovered = true;
            proxy();
            return Optional.empty();
        }
        Server real;
        try {
            real = port.isEmpty()
                    ? new Server(host, ownServerPort)
                    : Server.parse(host + ":" + port.get(), Server.NO_USUAL_PORT);
        } catch (Server.Unproxyable malformed) {
            leaveAlone("its address isn't a host and a port. Set " + origin() + " for tests");
            return Optional.empty();
        }
        Optional<String> obstacle = obstacle(config, real, encrypted);
        leaveAlone(obstacle.orElse(null));
        if (obstacle.isPresent()) {
            return Optional.empty();
        }
        ((GrpcProtocol) protocol()).encrypted(encrypted);
        ownServerHost = port.isEmpty() ? host : null;
        return Optional.of(real.behind(proxy()));
    }

    private Optional<String> obstacle(Rewriter.Original config, Server server, boolean encrypted) {
        if (!setting(config, "name-resolver").orElse("dns").equalsIgnoreCase("dns")
                || is(config, "in-process.enabled")
                || is(config, "xds.enabled")) {
            return Optional.of(
                    "it finds its server in a way that Aftermath can't follow: by xDS, in process, or by Stork with use-quarkus-grpc-client. Give it a host and a port for tests");
        }
        return encrypted && !server.local()
                ? Optional.of("it uses TLS, and a certificate for " + server.host()
                        + " isn't one for the proxy. Use a server on localhost, or set plain-text=true for tests")
                : Optional.empty();
    }

    private boolean is(Rewriter.Original config, String key) {
        return setting(config, key).filter(Rewriter.Original::isTrue).isPresent();
    }

    /** Whether Stork finds its servers. */
    boolean isDiscovered() {
        return discovered;
    }

    /** That port is known only once the server has started, which is after the configuration is read. */
    void ownServerListensOn(int port) {
        ownServerPort = port;
        String host = ownServerHost;
        if (host != null) {
            new Server(host, port).behind(proxy());
        }
    }

    @Override
    public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
        return types.contains(type)
                && qualifiers.stream()
                        .allMatch(each -> !(each instanceof GrpcClient named)
                                || named.value().equals(client));
    }

    @Override
    public Optional<String> operationOf(Class<?> stub, Method method) {
        return Stubs.operation(stub, method);
    }
}
