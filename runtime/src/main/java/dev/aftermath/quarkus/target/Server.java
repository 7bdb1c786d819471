package dev.aftermath.quarkus.target;

import static java.util.stream.Collectors.joining;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and port. An IPv6 address is in brackets. */
public record Server(String host, int port) {
    /** For an address that must name its port. */
    public static final int NO_USUAL_PORT = 0;

    private static final Pattern FORM = Pattern.compile("(\\[[^]]+]|[\\w.-]+)(?::(\\d{1,5}))?");
    private static final Pattern ADDRESS = Pattern.compile("((?:[^/]*://)?(?:[^/?#]*@)?)([^/?#;]*)(.*)");
    private static final Pattern LOCAL = Pattern.compile("localhost|127\\.0\\.0\\.1");

    /** An address that can't be put behind a proxy. Its message says why, and holds nothing of the address. */
    public static final class Unproxyable extends RuntimeException {
        public Unproxyable(String why) {
            super(why, null, false, false);
        }
    }

    public static Server parse(String text, int usualPort) {
        Matcher parts = FORM.matcher(text.strip());
        int port = !parts.matches() ? -1 : parts.group(2) == null ? usualPort : Integer.parseInt(parts.group(2));
        if (port <= 0 || port > 0xffff) {
            throw new Unproxyable("its address doesn't name a host and port. Write them as host:port for tests");
        }
        return new Server(parts.group(1), port);
    }

    /** Swaps each server of a list such as {@code a:1,b}. */
    public static String swapAll(String list, int usualPort, UnaryOperator<Server> swap) {
        return Arrays.stream(list.split(",", -1))
                .map(each -> swap.apply(parse(each, usualPort)).toString())
                .collect(joining(","));
    }

    /** Swaps the servers of {@code scheme://login@a:1,b/rest}, and of each URL where several are joined by commas. */
    public static String swapInUrls(String urls, int usualPort, UnaryOperator<Server> swap) {
        return Arrays.stream(urls.split(",(?=\\s*[a-z][a-z\\d+:-]*://)"))
                .map(url -> {
                    if (!url.contains("://")) {
                        throw new Unproxyable(
                                "its address is not a URL with a host. Write it as scheme://host:port for tests");
                    }
                    return swapIn(url, servers -> swapAll(servers, usualPort, swap));
                })
                .collect(joining(","));
    }

    /** Swaps what stands between the scheme and log-in of an address, where it has them, and its path or options. */
    static String swapIn(String address, UnaryOperator<String> swap) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            throw new Unproxyable("its address has a line break. Write it on one line");
        }
        return parts.group(1) + swap.apply(parts.group(2)) + parts.group(3);
    }

    /** Makes this the proxy's upstream, and gives the server that the client is to use instead. */
    public Server behind(Proxy proxy) {
        proxy.upstream(Route.to(host.replaceAll("[\\[\\]]", ""), port));
        return new Server(local() ? host : Network.LOOPBACK, proxy.address().getPort());
    }

    /** Whether the proxy can go by the same name, so that a certificate for it still holds. */
    public boolean local() {
        return LOCAL.matcher(host).matches();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
