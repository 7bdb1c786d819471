package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** The TLS settings of PostgreSQL's JDBC driver. Reading them needs no class of the driver. */
public final class JdbcTls implements ClientTls {
    static final String NON_VALIDATING = "org.postgresql.ssl.NonValidatingFactory";
    static final String JAVA_DEFAULT = "org.postgresql.ssl.DefaultJavaSSLFactory";

    private static final String LIBPQ = "org.postgresql.ssl.LibPQFactory";
    private static final List<String> FACTORIES =
            List.of(LIBPQ, "org.postgresql.ssl.jdbc4.LibPQFactory", NON_VALIDATING, JAVA_DEFAULT);
    private static final List<String> NAMES = List.of(
            "ssl",
            "sslmode",
            "sslNegotiation",
            "sslfactory",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "sslpassword",
            "sslpasswordcallback",
            "sslhostnameverifier",
            "pemKeyAlgorithm",
            "channelBinding",
            "sslResponseTimeout",
            "connectTimeout",
            "socketFactory");

    private final Properties settings;
    private final Mode mode;
    private final Duration timeout;

    private JdbcTls(Properties settings, Mode mode) {
        this.settings = settings;
        this.mode = mode;
        Duration answer = Duration.ofMillis(Integer.parseInt(settings.getProperty("sslResponseTimeout", "5000")));
        Duration handshake = Duration.ofSeconds(Integer.parseInt(settings.getProperty("connectTimeout", "10")));
        timeout = answer.isZero() || handshake.isZero() ? Duration.ZERO : answer.plus(handshake);
    }

    /**
     * Nothing where the driver uses no TLS, or must use it by itself.
     *
     * @param further the properties that the driver gets beside the URL
     */
    public static Optional<JdbcTls> of(String url, Function<String, Optional<String>> further) {
        Properties settings = new Properties();
        NAMES.forEach(name -> further.apply(name).ifPresent(value -> settings.put(name, value)));
        try {
            for (String parameter : url.strip().replaceFirst("^[^?]*\\??", "").split("&", -1)) {
                String[] pair = parameter.split("=", 2);
                settings.put(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8));
            }
            // The URL wins in a plain datasource, and the property in one for XA.
            if (NAMES.stream()
                    .filter(name -> name.startsWith("ssl"))
                    .anyMatch(name -> further.apply(name)
                            .filter(value -> !value.equals(settings.getProperty(name)))
                            .isPresent())) {
                return Optional.empty();
            }
            return modeOf(settings).map(mode -> new JdbcTls(settings, mode));
        } catch (IllegalArgumentException malformed) {
            // The driver says what is wrong with it.
            return Optional.empty();
        }
    }

    private static Optional<Mode> modeOf(Properties settings) {
        // Channel binding needs the client's own TLS session. A socket factory may go around the proxy, and an
        // unknown SSL factory doesn't tell whom it trusts.
        if (settings.getProperty("channelBinding", "").equalsIgnoreCase("require")
                || settings.containsKey("socketFactory")
                || !FACTORIES.contains(settings.getProperty("sslfactory", LIBPQ))) {
            return Optional.empty();
        }
        boolean direct = settings.getProperty("sslNegotiation", "").equals("direct");
        return Optional.ofNullable(
                switch (sslMode(settings)) {
                    case "allow" -> direct ? null : Mode.ALLOW;
                    case "prefer" -> direct ? null : Mode.ON_REQUEST;
                    case "require", "verify-ca", "verify-full" -> direct ? Mode.DIRECT : Mode.REQUIRE;
                    default -> null;
                });
    }

    static String sslMode(Properties settings) {
        boolean ssl = settings.getProperty("ssl", "false").matches("(?i)true|");
        return settings.getProperty("sslmode", ssl ? "verify-full" : "prefer").toLowerCase(Locale.ROOT);
    }

    /** The URL with which the driver leaves TLS to the proxy. Of two equal parameters, it takes the last. */
    public String plain(String url) {
        return mode == Mode.ON_REQUEST ? url : url + (url.contains("?") ? "&" : "?") + "sslmode=disable";
    }

    @Override
    public Mode mode() {
        return mode;
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public CompletionStage<Handshake> handshake(Network network, Route server) {
        return network.offLoop(() -> new JdbcHandshake(settings).with(server, mode == Mode.DIRECT));
    }
}
