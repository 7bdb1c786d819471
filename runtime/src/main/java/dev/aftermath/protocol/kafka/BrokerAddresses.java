package dev.aftermath.protocol.kafka;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.IntConsumer;

/**
 * One response, copied with the proxy's address in the place of each broker's. These are all the responses from which a
 * client learns where to connect. The others that hold a host are between controllers, or only describe something.
 */
final class BrokerAddresses {
    static final int PRODUCE = 0;
    static final int FETCH = 1;
    static final int METADATA = 3;
    static final int FIND_COORDINATOR = 10;
    static final int DESCRIBE_CLUSTER = 60;
    static final int SHARE_FETCH = 78;
    static final int SHARE_ACKNOWLEDGE = 79;

    private static final int UUID_BYTES = 16;
    private static final int NODE_ENDPOINTS_TAG = 0;

    private final ByteBuf in;
    private final Fields fields;
    private final Proxy proxy;
    private final ByteBuf out = Unpooled.buffer();
    private int copied;

    private BrokerAddresses(ByteBuf in, boolean flexible, Proxy proxy) {
        this.in = in;
        fields = new Fields(in, flexible);
        this.proxy = proxy;
    }

    /** The response that the client is to get, which is the caller's to release. */
    static ByteBuf rewrite(int api, int version, ByteBuf response, Proxy proxy) {
        boolean flexible = version >= (api == METADATA ? 9 : api == FIND_COORDINATOR ? 3 : 0);
        BrokerAddresses body = new BrokerAddresses(response.slice().skipBytes(2 * Integer.BYTES), flexible, proxy);
        IntConsumer reader = switch (api) {
            case PRODUCE -> version >= 10 ? body::produced : null;
            case FETCH -> version >= 16 ? any -> body.fetched() : null;
            case METADATA -> body::metadata;
            case FIND_COORDINATOR -> body::coordinators;
            case DESCRIBE_CLUSTER -> body::cluster;
            case SHARE_FETCH -> body::shareFetched;
            case SHARE_ACKNOWLEDGE -> body::shareAcknowledged;
            default -> null;
        };
        if (reader != null) {
            body.fields.skipTags();
            reader.accept(version);
        }
        if (body.copied == 0) {
            return response.retainedSlice();
        }
        body.copyUpTo(response.writerIndex());
        return body.out.setInt(0, body.out.writerIndex() - Integer.BYTES);
    }

    private void metadata(int version) {
        in.skipBytes(version >= 3 ? Integer.BYTES : 0);
        fields.each(version >= 1 ? this::nodeInRack : this::node);
    }

    private void coordinators(int version) {
        in.skipBytes(version >= 1 ? Integer.BYTES : 0);
        if (version < 4) {
            skipError(version >= 1);
            node();
            return;
        }
        fields.each(() -> {
            fields.skipString();
            node();
            skipError(true);
        });
    }

    private void cluster(int version) {
        in.skipBytes(Integer.BYTES);
        skipError(true);
        // The endpoint type, the cluster's id and the controller's.
        in.skipBytes(version >= 1 ? 1 : 0);
        fields.skipString();
        in.skipBytes(Integer.BYTES);
        fields.each(() -> {
            nodeInRack();
            // Whether the broker is fenced.
            in.skipBytes(version >= 2 ? 1 : 0);
        });
    }

    private void produced(int version) {
        eachPartition(version < 13, () -> {
            // The error, two offsets and a time, and then the batches that were refused.
            in.skipBytes(Short.BYTES + 3 * Long.BYTES);
            fields.each(() -> {
                in.skipBytes(Integer.BYTES);
                fields.skipString();
            });
            fields.skipString();
        });
        in.skipBytes(Integer.BYTES);
        taggedLeaders();
    }

    private void fetched() {
        // The throttle time, the error and the session.
        in.skipBytes(Integer.BYTES + Short.BYTES + Integer.BYTES);
        eachPartition(false, () -> {
            // The error, three offsets, the aborted transactions, the preferred replica and the records.
            in.skipBytes(Short.BYTES + 3 * Long.BYTES);
            fields.each(() -> in.skipBytes(2 * Long.BYTES));
            in.skipBytes(Integer.BYTES);
            fields.skipString();
        });
        taggedLeaders();
    }

    private void shareFetched(int version) {
        shared(version >= 1, () -> {
            skipError(true);
            skipLeader();
            // The records, and the ranges of them that were acquired.
            fields.skipString();
            fields.each(() -> in.skipBytes(2 * Long.BYTES + Short.BYTES));
        });
    }

    private void shareAcknowledged(int version) {
        shared(version >= 2, this::skipLeader);
    }

    private void shared(boolean withLockTimeout, Runnable restOfPartition) {
        in.skipBytes(Integer.BYTES);
        skipError(true);
        in.skipBytes(withLockTimeout ? Integer.BYTES : 0);
        eachPartition(false, () -> {
            skipError(true);
            restOfPartition.run();
        });
        fields.each(this::nodeInRack);
    }

    /** Reads the topics, which have a name or an id. {@code afterIndex} reads the rest of a partition. */
    private void eachPartition(boolean named, Runnable afterIndex) {
        fields.each(() -> {
            if (named) {
                fields.skipString();
            } else {
                in.skipBytes(UUID_BYTES);
            }
            fields.each(() -> {
                in.skipBytes(Integer.BYTES);
                afterIndex.run();
            });
        });
    }

    /** The new leaders of partitions that have moved. Tags ascend, so theirs is the first. Its size changes with them. */
    private void taggedLeaders() {
        if (fields.varint() == 0 || fields.varint() != NODE_ENDPOINTS_TAG) {
            return;
        }
        copyUpTo(in.readerIndex());
        ByteBuf field = in.readSlice(fields.varint());
        BrokerAddresses leaders = new BrokerAddresses(field, true, proxy);
        leaders.fields.each(leaders::nodeInRack);
        leaders.copyUpTo(field.writerIndex());
        Fields.writeVarint(out, leaders.out.readableBytes());
        out.writeBytes(leaders.out);
        copied = in.readerIndex();
    }

    private void skipLeader() {
        in.skipBytes(2 * Integer.BYTES);
        fields.skipTags();
    }

    private void skipError(boolean withMessage) {
        in.skipBytes(Short.BYTES);
        if (withMessage) {
            fields.skipString();
        }
    }

    private void nodeInRack() {
        node();
        fields.skipString();
    }

    /** An id, a host and a port. A node that stands for none has the port -1. */
    private void node() {
        int start = in.skipBytes(Integer.BYTES).readerIndex();
        String host = fields.string();
        int port = in.readInt();
        if (port > 0) {
            copyUpTo(start);
            fields.writeString(out, Network.LOOPBACK);
            out.writeInt(proxy.alsoBefore(Route.to(host, port)).getPort());
            copied = in.readerIndex();
        }
    }

    private void copyUpTo(int end) {
        out.writeBytes(in, copied, end - copied);
        copied = end;
    }
}
