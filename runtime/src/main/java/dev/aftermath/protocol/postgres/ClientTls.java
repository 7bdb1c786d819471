package dev.aftermath.protocol.postgres;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import io.netty.handler.ssl.SslHandler;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletionStage;

/**
 * A client's TLS settings, which the proxy uses in its stead: the client talks plain text to the proxy, and the proxy talks
 * TLS to the server. The proxy can't pose as the server, since SCRAM binds a log-in to the server's own certificate.
 */
public interface ClientTls {

    /** When the connection to the server is encrypted. */
    enum Mode {
        /** Where the client sends an SSLRequest, which the proxy declines. The client falls back to plain text by itself. */
        ON_REQUEST,
        /** Where the server refuses a session in plain text. */
        ALLOW,
        /** Unless the server has no TLS, or a session with TLS is refused. */
        PREFER,
        /** Always. */
        REQUIRE,
        /** Always, and with no SSLRequest before the handshake. */
        DIRECT
    }

    /** What a client checks once the handshake is over. */
    interface Check {
        void run() throws SQLException;
    }

    /** One connection's TLS. */
    record Handshake(SslHandler handler, Check check) {}

    Mode mode();

    /** How long the client waits for the server to agree to TLS, and to shake hands. Zero is for ever. */
    Duration timeout();

    /** Reads the certificates and keys, off the event loop. */
    CompletionStage<Handshake> handshake(Network network, Route server);
}
