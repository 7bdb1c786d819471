package dev.aftermath.wire;

import io.netty.handler.ssl.SslHandler;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.impl.SSLHelper;
import io.vertx.core.net.impl.SslChannelProvider;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** Speaks TLS to an upstream in a client's stead. Vert.x builds the engine from the client's own options, so it trusts and presents the same. */
public final class Tls {

    /** The first byte of a session, which is the type of a handshake record. */
    public static final byte HANDSHAKE = 0x16;

    private final HttpClientOptions options;
    private final Map<List<String>, CompletionStage<SslChannelProvider>> providers = new ConcurrentHashMap<>();

    public Tls(HttpClientOptions options) {
        this.options = new HttpClientOptions(options);
    }

    /** Offers these protocols by ALPN, or none. */
    CompletionStage<SslHandler> handler(VertxInternal vertx, Route route, List<String> protocols) {
        // As in Vert.x's HTTP client, the JDK sends a dotted name by itself, and any other only where that is forced.
        String serverName = options.isForceSni() ? route.host() : null;
        return providers
                .computeIfAbsent(protocols, offered -> provider(vertx, offered))
                .thenApply(provider -> provider.createClientSslHandler(
                        io.vertx.core.net.SocketAddress.inetSocketAddress(route.port(), route.host()),
                        serverName,
                        !protocols.isEmpty()));
    }

    private CompletionStage<SslChannelProvider> provider(VertxInternal vertx, List<String> protocols) {
        NetClientOptions client = new NetClientOptions(options)
                .setSsl(true)
                .setUseAlpn(!protocols.isEmpty())
                .setHostnameVerificationAlgorithm(options.isVerifyHost() ? "HTTPS" : "");
        return new SSLHelper(client, protocols)
                .buildChannelProvider(client.getSslOptions(), vertx.createEventLoopContext())
                .toCompletionStage();
    }
}
