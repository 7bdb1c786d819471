package dev.aftermath.quarkus.target;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Tls;
import io.vertx.core.http.HttpClientOptions;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A target whose address is an HTTP URL. The client talks plain text to the proxy, and the proxy TLS to an HTTPS upstream. */
public class HttpTarget extends ProxiedTarget {

    // A host with an underscore, as containers have, is no host to java.net.URI.
    private static final Pattern URL = Pattern.compile(
            "(?i)(https?|wss?)://([^/?#@]*@)?((\\[[^]]+]|[^/?#:]+)(?::(\\d{1,5}))?)((/[^?#]*)?(?:[?#].*)?)");

    private final Map<String, ServerPorts> servers = new ConcurrentHashMap<>();
    private volatile @Nullable HttpAddress address;
    private @Nullable HttpClientOptions options;
    private Tls tls = new Tls(new HttpClientOptions());

    public HttpTarget(String name, String origin, HttpProtocol protocol, Targets targets) {
        super(name, origin, protocol, targets::network, targets.recorder());
    }

    /** Makes this URL the upstream, and gives the one that the client is to use instead. */
    public final synchronized Optional<String> standBefore(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            leaveAlone("its address is not an http:// or https:// URL with one host. Set " + origin()
                    + " to one for tests");
            return Optional.empty();
        }
        leaveAlone(null);
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        HttpAddress real =
                HttpAddress.parse(url.strip().replaceFirst("(?i)^ws", "http")).orElseThrow();
        address = real;
        proxy().upstream(route(
                real, tls, options == null ? Route.USUAL_CONNECT_TIMEOUT_MILLIS : options.getConnectTimeout()));
        proxy().basePath(Objects.requireNonNullElse(parts.group(7), ""));
        return Optional.of((scheme.startsWith("ws") ? "ws://" : "http://")
                + Objects.requireNonNullElse(parts.group(2), "")
                + proxy().authority()
                + parts.group(6));
    }

    /** The base URL that the configuration gives it, if any does. */
    public Optional<HttpAddress> configuredAddress() {
        Route route = startedProxy().map(Proxy::upstream).orElse(null);
        // An address that is no URL gives only a host and port.
        return address != null || route == null ? Optional.ofNullable(address) : HttpAddress.parse(route.origin());
    }

    /** The operations of its client, where the client declares them. */
    public Optional<Api> api(ObjectMapper json) {
        return Optional.empty();
    }

    /** The path of its base URL, with no slash at its end. */
    public String basePath() {
        return proxy().basePath();
    }

    /** Whether a sandbox answers its calls now. */
    public final boolean sandboxed() {
        return startedProxy().map(Proxy::route).filter(Route::sandbox).isPresent();
    }

    /** The message for a call that can reach neither the sandbox nor, because of it, the real dependency. */
    public final String refusal(String why) {
        return "A sandbox stands in for " + name()
                + ", so Aftermath refused a call to its real address. The call can't reach the sandbox: " + why + ".";
    }

    /** A port of the proxy that leads to this server, and connects as this client would. */
    public final InetSocketAddress alsoBefore(HttpAddress server, HttpClientOptions client) {
        return servers.computeIfAbsent(server.origin(), first -> new ServerPorts(proxy(), server))
                .of(client);
    }

    static Route route(HttpAddress server, Tls tls, int connectTimeoutMillis) {
        return new Route(
                server.host().replaceAll("[\\[\\]]", ""),
                server.port(),
                server.authority(),
                server.encrypted() ? tls : null,
                false,
                connectTimeoutMillis);
    }

    /** The proxy's URL, with no base path. */
    public final String proxyUrl() {
        return "http://" + proxy().authority();
    }

    /** Takes the trust and key settings and the connect timeout of the client that is about to call. */
    public final synchronized void adopt(HttpClientOptions clientOptions) {
        if (options == clientOptions) {
            return;
        }
        options = clientOptions;
        tls = new Tls(clientOptions);
        Route route = proxy().upstream();
        if (route != null) {
            proxy().upstream(new Route(
                    route.host(),
                    route.port(),
                    route.authority(),
                    route.tls() == null ? null : tls,
                    false,
                    clientOptions.getConnectTimeout()));
        }
    }
}
