package dev.aftermath.protocol.http2;

import io.netty.handler.codec.http2.Http2Error;
import java.util.OptionalLong;

/** How one of a {@code ProxyConnection}'s two streams broke, so that the other breaks in the same way. */
final class Breakage {
    private OptionalLong code = OptionalLong.empty();
    private boolean connectionLost;

    void reset(long errorCode) {
        code = OptionalLong.of(errorCode);
    }

    long codeOr(Http2Error own) {
        return code.orElse(own.code());
    }

    /** The upstream's connection failed under the call. */
    void loseConnection() {
        connectionLost = true;
    }

    boolean connectionLost() {
        return connectionLost;
    }
}
