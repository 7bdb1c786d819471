package dev.aftermath.wire.kafka;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** One response, copied with the proxy's address in the place of each broker's. */
final class BrokerAddresses {
    static final int METADATA = 3;
    static final int FIND_COORDINATOR = 10;
    static final int DESCRIBE_CLUSTER = 60;

    private final ByteBuf in;
    private final Fields fields;
    private final Proxy proxy;
    private final ByteBuf out = Unpooled.buffer();
    private int copied;

    private BrokerAddresses(ByteBuf response, boolean flexible, Proxy proxy) {
        in = response.slice().skipBytes(2 * Integer.BYTES);
        fields = new Fields(in, flexible);
        this.proxy = proxy;
        fields.skipTags();
    }

    /** The response that the client is to get, which is the caller's to release. */
    static ByteBuf rewrite(int api, int version, ByteBuf response, Proxy proxy) {
        return switch (api) {
            case METADATA -> new BrokerAddresses(response, version >= 9, proxy).metadata(version);
            case FIND_COORDINATOR -> new BrokerAddresses(response, version >= 3, proxy).coordinators(version);
            case DESCRIBE_CLUSTER -> new BrokerAddresses(response, true, proxy).cluster(version);
            default -> response.retainedSlice();
        };
    }

    private ByteBuf metadata(int version) {
        in.skipBytes(version >= 3 ? Integer.BYTES : 0);
        for (int left = fields.arrayLength(); left > 0; left--) {
            node();
            if (version >= 1) {
                fields.string();
            }
            fields.skipTags();
        }
        return finish();
    }

    private ByteBuf coordinators(int version) {
        in.skipBytes(version >= 1 ? Integer.BYTES : 0);
        if (version < 4) {
            skipError(version >= 1);
            node();
            return finish();
        }
        for (int left = fields.arrayLength(); left > 0; left--) {
            fields.string();
            node();
            skipError(true);
            fields.skipTags();
        }
        return finish();
    }

    private ByteBuf cluster(int version) {
        in.skipBytes(Integer.BYTES);
        skipError(true);
        // The endpoint type, the cluster's id and the controller's.
        in.skipBytes(version >= 1 ? 1 : 0);
        fields.string();
        in.skipBytes(Integer.BYTES);
        for (int left = fields.arrayLength(); left > 0; left--) {
            node();
            // The rack, and whether the broker is fenced.
            fields.string();
            in.skipBytes(version >= 2 ? 1 : 0);
            fields.skipTags();
        }
        return finish();
    }

    private void skipError(boolean withMessage) {
        in.skipBytes(Short.BYTES);
        if (withMessage) {
            fields.string();
        }
    }

    /** An id, a host and a port. A node that stands for none has the port -1. */
    private void node() {
        int start = in.skipBytes(Integer.BYTES).readerIndex();
        String host = fields.string();
        int port = in.readInt();
        if (port > 0) {
            out.writeBytes(in, copied, start - copied);
            fields.writeShortString(out, Network.LOOPBACK);
            out.writeInt(proxy.alsoBefore(Route.to(host, port)).getPort());
            copied = in.readerIndex();
        }
    }

    private ByteBuf finish() {
        out.writeBytes(in, copied, in.writerIndex() - copied);
        return out.setInt(0, out.writerIndex() - Integer.BYTES);
    }
}
