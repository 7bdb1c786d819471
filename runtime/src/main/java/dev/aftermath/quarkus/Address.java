package dev.aftermath.quarkus;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and port somewhere in a text: {@code host:port}, {@code redis://user:secret@host:6379/0}, a JDBC URL. */
public record Address(String before, String host, int port, String after) {

    private static final Pattern FORM =
            Pattern.compile("((?:[^/]*://)?(?:[^/?#]*@)?)(\\[[^]]+]|[\\w.-]+):(\\d{1,5})([/?;#].*)?");

    public static Optional<Address> parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        return parts.matches()
                ? Optional.of(new Address(
                        parts.group(1),
                        parts.group(2),
                        Integer.parseInt(parts.group(3)),
                        Objects.requireNonNullElse(parts.group(4), "")))
                : Optional.empty();
    }

    /** Makes this the proxy's upstream, and gives the same text with the proxy's address. */
    public Address behind(Proxy proxy) {
        proxy.upstream(Route.to(host.replaceAll("[\\[\\]]", ""), port));
        // A certificate for localhost still holds where the name is kept.
        return new Address(
                before,
                host.equals("localhost") ? host : Network.LOOPBACK,
                proxy.address().getPort(),
                after);
    }

    @Override
    public String toString() {
        return before + host + ":" + port + after;
    }
}
