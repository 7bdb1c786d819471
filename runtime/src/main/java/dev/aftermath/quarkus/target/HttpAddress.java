package dev.aftermath.quarkus.target;

import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where an HTTP call goes: a URL without its login and query.
 *
 * @param scheme {@code http}, {@code https}, or {@code stork} where the host is the name of a service
 * @param host an IPv6 address is in brackets
 * @param path has no slash at its end
 */
public record HttpAddress(String scheme, String host, int port, String path) {
    private static final String STORK = "stork";
    // A host with an underscore, as containers have, is no host to java.net.URI.
    private static final Pattern URL = Pattern.compile(
            "(?is)(https?|stork(?=s?:))s?://(?:[^/?#@]*@)?(\\[[^]]+]|[^/?#:]+)(?::(\\d{0,5}))?(/[^?#]*)?(?:[?#].*)?");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost\\.?|127(\\.\\d+){3}|\\[(::|(0:){7})1]");
    private static final Pattern USUAL_LOOPBACK = Pattern.compile("localhost|127\\.0\\.0\\.1|\\[(::|(0:){7})1]");

    public static Optional<HttpAddress> of(URI url) {
        return parse(url.normalize().toString());
    }

    /** Nothing for a URL with another scheme, or with no host. */
    public static Optional<HttpAddress> parse(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        String path = Objects.requireNonNullElse(parts.group(4), "");
        String port = Objects.requireNonNullElse(parts.group(3), "");
        return Optional.of(new HttpAddress(
                scheme,
                parts.group(2),
                port.isEmpty() ? usualPort(scheme) : Integer.parseInt(port),
                path.endsWith("/") ? path.substring(0, path.length() - 1) : path));
    }

    private static int usualPort(String scheme) {
        return scheme.equals("https") ? 443 : 80;
    }

    public boolean encrypted() {
        return scheme.equals("https");
    }

    public boolean isStorkService() {
        return scheme.equals(STORK);
    }

    public boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }

    public boolean hasUsualPort() {
        return port == usualPort(scheme);
    }

    /** The host, and the port unless it is the scheme's usual one. */
    public String authority() {
        return hasUsualPort() ? host : host + ":" + port;
    }

    public String origin() {
        return scheme + "://" + authority();
    }

    /** Whether both name one server, however they spell it. */
    public boolean sameServer(HttpAddress other) {
        return scheme.equals(other.scheme)
                && port == other.port
                && canonicalHost().equals(other.canonicalHost());
    }

    private String canonicalHost() {
        String name = host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        return USUAL_LOOPBACK.matcher(name).matches() ? "localhost" : name;
    }

    /** Whether the other is this address, or one below it. */
    public boolean contains(HttpAddress other) {
        return sameServer(other) && (other.path + "/").startsWith(path + "/");
    }
}
