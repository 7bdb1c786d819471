package dev.aftermath.quarkus.target;

import dev.aftermath.fault.Action;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JDK's HTTP clients away from a dependency that a sandbox stands in for. They take the target's proxy as
 * their HTTP proxy, which needs no agent. Every other address gets the answer of the selector that was there before.
 */
public final class SandboxProxySelector extends ProxySelector {
    private final @Nullable ProxySelector earlier;

    private SandboxProxySelector(@Nullable ProxySelector earlier) {
        this.earlier = earlier;
    }

    /** Makes it the JVM's default. A {@code java.net.http.HttpClient} takes the default when it is built. */
    public static synchronized void install() {
        if (!(getDefault() instanceof SandboxProxySelector)) {
            setDefault(new SandboxProxySelector(getDefault()));
        }
    }

    public static synchronized void uninstall() {
        if (getDefault() instanceof SandboxProxySelector installed) {
            setDefault(installed.earlier);
        }
    }

    @Override
    public List<Proxy> select(URI uri) {
        // The current targets, as a client may outlive a restart in dev mode.
        Optional<HttpAddress> address = Optional.ofNullable(uri).flatMap(HttpAddress::of);
        HttpTarget target = address.flatMap(Targets.current()::sandboxAt).orElse(null);
        if (target == null) {
            return earlier == null ? List.of(Proxy.NO_PROXY) : earlier.select(uri);
        }
        if (address.orElseThrow().encrypted()) {
            // The one exception that a selector may throw. HttpURLConnection makes an IOException of it.
            throw new IllegalArgumentException(
                    target.refusal(
                            "a client of the JDK would check the vendor's certificate. Call it through a REST Client, or give it an http:// address for tests"));
        }
        // The proxy can't see an attempt that gets no connection.
        target.proxy()
                .barrier()
                .filter(outage -> outage.fault().action() != Action.Outage.REFUSES_NEW_CONNECTIONS)
                .ifPresent(outage -> outage.strike(null));
        return List.of(new Proxy(Proxy.Type.HTTP, target.proxy().address()));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {
        boolean ours = proxy instanceof InetSocketAddress address
                && Targets.current().at(address.getPort()).isPresent();
        if (earlier != null && !ours) {
            earlier.connectFailed(uri, proxy, failure);
        }
    }
}
