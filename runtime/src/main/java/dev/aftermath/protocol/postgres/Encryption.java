package dev.aftermath.protocol.postgres;

import static java.util.Objects.requireNonNull;

import dev.aftermath.wire.ProxyConnection;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/** Decides whether one session is encrypted on its way to the server, and tries the other way where the client would have. */
final class Encryption {
    private final ProxyConnection connection;
    private final @Nullable ClientTls tls;
    private @Nullable Channel upstream;
    private boolean requested;
    private boolean encrypts;
    // Kept until the server answers it, and only where a second attempt may follow.
    private byte @Nullable [] startUp;

    /** With no {@code tls}, the client and the server settle it between them. */
    Encryption(ProxyConnection connection, @Nullable ClientTls tls) {
        this.connection = connection;
        this.tls = tls;
    }

    /** Whether the proxy takes this SSLRequest upon itself, so that the client is to be told no. */
    boolean takesRequest() {
        requested = tls != null && tls.mode() == ClientTls.Mode.ON_REQUEST;
        return requested;
    }

    /** A StartupMessage or a CancelRequest is about to be sent. */
    void begin(ByteBuf packet) {
        if (tls == null) {
            return;
        }
        if (tls.mode() == ClientTls.Mode.ALLOW || tls.mode() == ClientTls.Mode.PREFER) {
            startUp = ByteBufUtil.getBytes(packet);
        }
        encrypts = tls.mode() == ClientTls.Mode.ON_REQUEST ? requested : tls.mode() != ClientTls.Mode.ALLOW;
        negotiate();
    }

    void upstreamOpened(Channel opened) {
        upstream = opened;
        negotiate();
    }

    private void negotiate() {
        if (encrypts && upstream != null) {
            upstream.pipeline()
                    .addFirst(new TlsNegotiation(
                            requireNonNull(tls), connection.proxy().network(), requireNonNull(connection.route())));
        }
    }

    /** Whether this reply refuses the first attempt, and a second one has begun. The client must then not get it. */
    boolean triesAgainAfter(ByteBuf reply) {
        byte[] packet = startUp;
        startUp = null;
        if (packet == null || reply.getByte(0) != 'E') {
            return false;
        }
        encrypts = !encrypts;
        upstream = null;
        connection.startOver(Unpooled.wrappedBuffer(packet));
        return true;
    }
}
