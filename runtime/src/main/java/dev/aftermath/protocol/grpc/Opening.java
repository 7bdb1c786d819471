package dev.aftermath.protocol.grpc;

import dev.aftermath.protocol.http2.Session;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Tls;
import io.netty.buffer.ByteBuf;

/** Gives a connection to HTTP/2 at its first byte, or relays it as bytes where that can't begin the preface. */
final class Opening implements Framer {

    private final ProxyConnection connection;
    private final GrpcProtocol protocol;
    private boolean opaque;

    Opening(ProxyConnection connection, GrpcProtocol protocol) {
        this.connection = connection;
        this.protocol = protocol;
    }

    @Override
    public void fromClient(Object message) {
        if (!opaque) {
            ByteBuf bytes = (ByteBuf) message;
            byte first = bytes.getByte(bytes.readerIndex());
            protocol.encrypted(first == Tls.HANDSHAKE);
            if (first == 'P') {
                connection.handOver();
                new Session(connection.proxy(), connection.client(), protocol).serve();
                connection.client().pipeline().fireChannelRead(bytes);
                return;
            }
            opaque = true;
            connection.loseTrack(first == Tls.HANDSHAKE ? ProxyConnection.ENCRYPTED : ProxyConnection.UNREADABLE);
        }
        connection.request(Fragment.opaque(message));
    }

    @Override
    public void fromUpstream(Object message) {
        connection.reply(Fragment.opaque(message));
    }

    @Override
    public boolean hasSession() {
        return false;
    }
}
