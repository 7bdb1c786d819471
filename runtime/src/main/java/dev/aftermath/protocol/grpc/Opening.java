package dev.aftermath.protocol.grpc;

import dev.aftermath.protocol.http2.Session;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Tls;
import io.netty.buffer.ByteBuf;

/** Gives a connection to HTTP/2 at its first byte, or relays it as bytes where that can't begin the preface. */
final class Opening implements Framer {

    private final ProxyConnection link;
    private final GrpcProtocol protocol;
    private boolean opaque;

    Opening(ProxyConnection link, GrpcProtocol protocol) {
        this.link = link;
        this.protocol = protocol;
    }

    @Override
    public void fromClient(Object message) {
        if (!opaque) {
            ByteBuf bytes = (ByteBuf) message;
            byte first = bytes.getByte(bytes.readerIndex());
            protocol.encrypted(first == Tls.HANDSHAKE);
            if (first == 'P') {
                link.handOver();
                new Session(link.proxy(), link.client(), protocol).serve();
                link.client().pipeline().fireChannelRead(bytes);
                return;
            }
            opaque = true;
            link.loseTrack(first == Tls.HANDSHAKE ? ProxyConnection.ENCRYPTED : ProxyConnection.UNREADABLE);
        }
        link.request(Fragment.opaque(message));
    }

    @Override
    public void fromUpstream(Object message) {
        link.reply(Fragment.opaque(message));
    }

    @Override
    public boolean hasSession() {
        return false;
    }
}
