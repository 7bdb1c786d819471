package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.protocol.postgres.ClientTls;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Tls;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.JksOptions;
import io.vertx.core.net.KeyStoreOptionsBase;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TLS settings of a reactive PostgreSQL datasource, read as Quarkus and Vert.x read them. */
final class ReactiveTls implements ClientTls {
    static final String MODE = "reactive.postgresql.ssl-mode";

    private static final String ALGORITHM = "reactive.hostname-verification-algorithm";
    private static final Pattern MODE_IN_URL = Pattern.compile("(?i)([?&]sslmode=)([^&,]*)");

    private final Mode mode;
    private final HttpClientOptions options;
    private final Tls tls;

    private ReactiveTls(Mode mode, HttpClientOptions options) {
        this.mode = mode;
        this.options = options;
        tls = new Tls(options);
    }

    /** Nothing where the client uses no TLS, or must use it by itself. */
    static Optional<ReactiveTls> of(Client client, String urls) {
        List<String> modes = Stream.of(urls.split(",", -1))
                .map(url -> client.get(MODE).orElseGet(() -> modeIn(url)))
                .map(mode -> mode.strip().toLowerCase(Locale.ROOT).replace('_', '-'))
                .distinct()
                .toList();
        if (modes.size() > 1
                || modes.contains("disable")
                || client.get("reactive.tls-configuration-name").isPresent()
                || client.is(ALGORITHM, "(?!none$|https$).*")) {
            return Optional.empty();
        }
        try {
            HttpClientOptions options = options(client);
            return modeOf(modes.get(0), options).map(mode -> new ReactiveTls(mode, options));
        } catch (UncheckedIOException unreadable) {
            // The client says what is wrong with it.
            return Optional.empty();
        }
    }

    private static String modeIn(String url) {
        Matcher parameter = MODE_IN_URL.matcher(url);
        String last = "disable";
        while (parameter.find()) {
            last = parameter.group(2);
        }
        return last;
    }

    /** The client refuses to verify with no trust store, or a name with no algorithm. That is left to it. */
    private static Optional<Mode> modeOf(String sslMode, HttpClientOptions options) {
        boolean hasTrust = options.getTrustOptions() != null;
        return Optional.ofNullable(
                switch (sslMode) {
                    case "allow" -> Mode.ALLOW;
                    case "prefer" -> Mode.PREFER;
                    case "require" -> Mode.REQUIRE;
                    case "verify-ca" -> hasTrust ? Mode.REQUIRE : null;
                    case "verify-full" -> hasTrust && options.isVerifyHost() ? Mode.REQUIRE : null;
                    default -> null;
                });
    }

    private static HttpClientOptions options(Client client) {
        HttpClientOptions options = new HttpClientOptions()
                .setTrustAll(client.isOn("reactive.trust-all"))
                .setVerifyHost(client.is(ALGORITHM, "https"));
        if (client.isOn("reactive.trust-certificate-pem")) {
            PemTrustOptions trust = new PemTrustOptions();
            files(client, "reactive.trust-certificate-pem.certs").forEach(trust::addCertValue);
            options.setTrustOptions(trust);
        }
        if (client.isOn("reactive.key-certificate-pem")) {
            options.setKeyCertOptions(new PemKeyCertOptions()
                    .setKeyValues(files(client, "reactive.key-certificate-pem.keys"))
                    .setCertValues(files(client, "reactive.key-certificate-pem.certs")));
        }
        store(client, "reactive.trust-certificate-jks", new JksOptions()).ifPresent(options::setTrustOptions);
        store(client, "reactive.trust-certificate-pfx", new PfxOptions()).ifPresent(options::setTrustOptions);
        store(client, "reactive.key-certificate-jks", new JksOptions()).ifPresent(options::setKeyCertOptions);
        store(client, "reactive.key-certificate-pfx", new PfxOptions()).ifPresent(options::setKeyCertOptions);
        return options;
    }

    private static Optional<KeyStoreOptionsBase> store(Client client, String key, KeyStoreOptionsBase empty) {
        return client.get(key + ".path")
                .filter(path -> client.isOn(key))
                .map(path -> empty.setValue(read(path))
                        .setPassword(client.get(key + ".password").orElse(null)));
    }

    private static List<Buffer> files(Client client, String key) {
        return client.elements(key).stream()
                .flatMap(element -> element.value().stream())
                .flatMap(paths -> Stream.of(paths.split(",", -1)))
                .map(path -> read(path.strip()))
                .toList();
    }

    /** The application's Vert.x looks on the class path too, and ours doesn't. */
    private static Buffer read(String path) {
        try (InputStream resource = Files.exists(Path.of(path))
                ? null
                : Thread.currentThread().getContextClassLoader().getResourceAsStream(path)) {
            return Buffer.buffer(resource != null ? resource.readAllBytes() : Files.readAllBytes(Path.of(path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The URLs with which the client leaves TLS to the proxy. */
    static String plain(String urls) {
        return MODE_IN_URL.matcher(urls).replaceAll("$1disable");
    }

    /** Has a client of Aftermath's own trust and present the same. */
    void lendTo(NetClientOptions own) {
        own.setTrustAll(options.isTrustAll())
                .setTrustOptions(options.getTrustOptions())
                .setKeyCertOptions(options.getKeyCertOptions())
                .setHostnameVerificationAlgorithm(options.isVerifyHost() ? "HTTPS" : "");
    }

    @Override
    public Mode mode() {
        return mode;
    }

    @Override
    public Duration timeout() {
        return Duration.ofMillis(options.getSslHandshakeTimeoutUnit().toMillis(options.getSslHandshakeTimeout()));
    }

    @Override
    public CompletionStage<Handshake> handshake(Network network, Route server) {
        return tls.handler(network, server, List.of()).thenApply(handler -> new Handshake(handler, () -> {}));
    }
}
