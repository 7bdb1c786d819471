package dev.aftermath.wire;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where a proxy sends its calls.
 *
 * @param authority the host and port as the client would have named them
 * @param tls how to encrypt the upstream side, or null for plain text
 * @param sandbox whether it leads to one of our sandboxes, which know no base path and are told each call's id
 */
public record Route(
        String host, int port, String authority, @Nullable Tls tls, boolean sandbox, int connectTimeoutMillis) {
    /** Netty's own, for a client whose setting isn't known. */
    public static final int USUAL_CONNECT_TIMEOUT_MILLIS = 30_000;

    public static Route to(String host, int port) {
        return new Route(
                host,
                port,
                (host.contains(":") ? "[" + host + "]" : host) + ":" + port,
                null,
                false,
                USUAL_CONNECT_TIMEOUT_MILLIS);
    }

    /** Its scheme and authority, as a URL of an HTTP upstream has them. */
    public String origin() {
        return (tls == null ? "http://" : "https://") + authority;
    }

    static Route toSandbox(InetSocketAddress address) {
        return new Route(
                address.getHostString(),
                address.getPort(),
                address.getHostString() + ":" + address.getPort(),
                null,
                true,
                USUAL_CONNECT_TIMEOUT_MILLIS);
    }
}
