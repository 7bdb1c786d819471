package dev.aftermath.quarkus.target;

import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Tls;
import io.vertx.core.http.HttpClientOptions;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A target whose address is an HTTP URL. The client talks plain text to the proxy, and the proxy TLS to an HTTPS upstream. */
public class HttpTarget extends ProxiedTarget {

    // A host with an underscore, as containers have, is no host to java.net.URI.
    private static final Pattern URL = Pattern.compile(
            "(?i)(https?|wss?)://([^/?#@]*@)?((\\[[^]]+]|[^/?#:]+)(?::(\\d{1,5}))?)((/[^?#]*)?(?:[?#].*)?)");

    private final Map<URI, InetSocketAddress> found = new HashMap<>();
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
        boolean encrypted = scheme.equals("https") || scheme.equals("wss");
        int port = parts.group(5) == null ? usualPort(encrypted) : Integer.parseInt(parts.group(5));
        proxy().upstream(route(parts.group(4), port, encrypted));
        proxy().basePath(Objects.requireNonNullElse(parts.group(7), ""));
        return Optional.of((scheme.startsWith("ws") ? "ws://" : "http://")
                + Objects.requireNonNullElse(parts.group(2), "")
                + proxy().authority()
                + parts.group(6));
    }

    /** Gives the address of the proxy for one of several servers, which the client has found by itself. */
    protected final synchronized InetSocketAddress alsoBefore(URI server) {
        boolean encrypted = server.getScheme().equals("https");
        int port = server.getPort() < 0 ? usualPort(encrypted) : server.getPort();
        return found.computeIfAbsent(
                server.resolve("/"), first -> proxy().alsoBefore(route(server.getHost(), port, encrypted)));
    }

    private static int usualPort(boolean encrypted) {
        return encrypted ? 443 : 80;
    }

    private Route route(String host, int port, boolean encrypted) {
        return new Route(
                host.replaceAll("[\\[\\]]", ""),
                port,
                port == usualPort(encrypted) ? host : host + ":" + port,
                encrypted ? tls : null,
                false,
                options == null ? Route.USUAL_CONNECT_TIMEOUT_MILLIS : options.getConnectTimeout());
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
