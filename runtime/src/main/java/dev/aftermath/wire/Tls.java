package dev.aftermath.wire;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Speaks TLS to an upstream in a client's stead. It reads the client's own options as Vert.x does, so it trusts and presents the same. */
public final class Tls {

    /** The first byte of a session, which is the type of a handshake record. */
    public static final byte HANDSHAKE = 0x16;

    /** What a handshake offers by ALPN and by SNI. */
    private record Offer(List<String> protocols, @Nullable String serverName) {}

    private final HttpClientOptions options;
    private final Map<Offer, CompletionStage<SslContext>> contexts = new ConcurrentHashMap<>();

    public Tls(HttpClientOptions options) {
        this.options = new HttpClientOptions(options);
    }

    /** Offers these protocols by ALPN, or none. */
    public CompletionStage<SslHandler> handler(Network network, Route route, List<String> protocols) {
        // As in Vert.x's HTTP client, the JDK sends a dotted name by itself, and any other only where that is forced.
        Offer offer = new Offer(protocols, options.isForceSni() ? route.host() : null);
        return contexts.computeIfAbsent(offer, key -> network.offLoop(() -> context(network.vertx(), key)))
                .thenApply(context -> handler(context, route, offer.serverName()));
    }

    private SslContext context(Vertx vertx, Offer offer) throws Exception {
        SslContextFactory factory = Objects.requireNonNullElseGet(
                        options.getSslEngineOptions(), JdkSSLEngineOptions::new)
                .sslContextFactory()
                .forClient(true)
                .useAlpn(!offer.protocols().isEmpty())
                .applicationProtocols(offer.protocols())
                .enabledCipherSuites(options.getEnabledCipherSuites());
        KeyCertOptions keys = options.getKeyCertOptions();
        if (keys != null) {
            KeyManagerFactory named = offer.serverName() == null
                    ? null
                    : keys.keyManagerFactoryMapper(vertx).apply(offer.serverName());
            factory.keyMananagerFactory(named != null ? named : keys.getKeyManagerFactory(vertx));
        }
        Trust.of(options, offer.serverName(), vertx).ifPresent(factory::trustManagerFactory);
        return factory.create();
    }

    private SslHandler handler(SslContext context, Route route, @Nullable String serverName) {
        SslHandler handler = context.newHandler(ByteBufAllocator.DEFAULT, route.host(), route.port());
        handler.setHandshakeTimeout(options.getSslHandshakeTimeout(), options.getSslHandshakeTimeoutUnit());
        SSLEngine engine = handler.engine();
        engine.setEnabledProtocols(Stream.of(engine.getSupportedProtocols())
                .filter(options.getEnabledSecureTransportProtocols()::contains)
                .toArray(String[]::new));
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(options.isVerifyHost() ? "HTTPS" : "");
        if (serverName != null) {
            parameters.setServerNames(List.of(new SNIHostName(serverName)));
        }
        engine.setSSLParameters(parameters);
        return handler;
    }
}
