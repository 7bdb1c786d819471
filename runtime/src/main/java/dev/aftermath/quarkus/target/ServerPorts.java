package dev.aftermath.quarkus.target;

import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Tls;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ports on which a proxy leads to one server. Clients that connect in different ways, such as with different
 * certificates, each get a port of their own.
 */
final class ServerPorts {
    /** An application may build a client for each call. Beyond this many, the port that was used longest ago is taken over. */
    private static final int MAX_PORTS = 32;

    private record Security(
            boolean trustAll,
            boolean verifyHost,
            boolean forceSni,
            @Nullable TrustOptions trust,
            @Nullable KeyCertOptions keys,
            Set<String> protocols,
            Set<String> ciphers,
            List<Buffer> revocations) {
        static Security of(HttpClientOptions client) {
            return new Security(
                    client.isTrustAll(),
                    client.isVerifyHost(),
                    client.isForceSni(),
                    client.getTrustOptions(),
                    client.getKeyCertOptions(),
                    client.getEnabledSecureTransportProtocols(),
                    client.getEnabledCipherSuites(),
                    client.getCrlValues());
        }
    }

    private record Settings(
            int connectTimeoutMillis, @Nullable Security security) {}

    private final Proxy proxy;
    private final HttpAddress server;
    // In the order of their last use.
    private final Map<Settings, Route> routes = new LinkedHashMap<>(4, 0.75f, true);

    ServerPorts(Proxy proxy, HttpAddress server) {
        this.proxy = proxy;
        this.server = server;
    }

    synchronized InetSocketAddress of(HttpClientOptions client) {
        Settings settings = new Settings(client.getConnectTimeout(), server.encrypted() ? Security.of(client) : null);
        Route route = routes.get(settings);
        if (route == null) {
            route = HttpTarget.route(server, new Tls(client), client.getConnectTimeout());
            if (routes.size() == MAX_PORTS) {
                Map.Entry<Settings, Route> eldest = routes.entrySet().iterator().next();
                proxy.reroute(eldest.getValue(), route);
                routes.remove(eldest.getKey());
            }
            routes.put(settings, route);
        }
        return proxy.alsoBefore(route);
    }
}
