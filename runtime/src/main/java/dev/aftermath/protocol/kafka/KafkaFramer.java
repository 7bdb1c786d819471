package dev.aftermath.protocol.kafka;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

final class KafkaFramer extends SessionFramer {

    private static final int MAX_API = 255;
    private static final int MAX_VERSION = 99;
    private static final int SHORT_FETCH_MILLIS = 10;
    private static final Map<Integer, String> NAMES = Map.ofEntries(
            Map.entry(BrokerAddresses.PRODUCE, "Produce"),
            Map.entry(BrokerAddresses.FETCH, "Fetch"),
            Map.entry(2, "ListOffsets"),
            Map.entry(BrokerAddresses.METADATA, "Metadata"),
            Map.entry(8, "OffsetCommit"),
            Map.entry(9, "OffsetFetch"),
            Map.entry(BrokerAddresses.FIND_COORDINATOR, "FindCoordinator"),
            Map.entry(11, "JoinGroup"),
            Map.entry(12, "Heartbeat"),
            Map.entry(13, "LeaveGroup"),
            Map.entry(14, "SyncGroup"),
            Map.entry(17, "SaslHandshake"),
            Map.entry(18, "ApiVersions"),
            Map.entry(19, "CreateTopics"),
            Map.entry(20, "DeleteTopics"),
            Map.entry(22, "InitProducerId"),
            Map.entry(23, "OffsetForLeaderEpoch"),
            Map.entry(24, "AddPartitionsToTxn"),
            Map.entry(25, "AddOffsetsToTxn"),
            Map.entry(26, "EndTxn"),
            Map.entry(28, "TxnOffsetCommit"),
            Map.entry(36, "SaslAuthenticate"),
            Map.entry(BrokerAddresses.DESCRIBE_CLUSTER, "DescribeCluster"),
            Map.entry(68, "ConsumerGroupHeartbeat"),
            Map.entry(76, "ShareGroupHeartbeat"),
            Map.entry(BrokerAddresses.SHARE_FETCH, "ShareFetch"),
            Map.entry(BrokerAddresses.SHARE_ACKNOWLEDGE, "ShareAcknowledge"));
    // What an application's own action sends. The client makes the other requests in the background.
    private static final Set<String> WRITES =
            Set.of("Produce", "EndTxn", "TxnOffsetCommit", "CreateTopics", "DeleteTopics");

    /** {@code request} is a copy with no length before it. */
    private record Asked(int api, int version, int correlation, boolean answered, ByteBuffer request) {}

    // Weak, as a call may be answered twice or never.
    private final Map<CallRecord, Asked> asked = new WeakHashMap<>();

    private final KafkaProtocol protocol;
    private final Topics topics;

    KafkaFramer(ProxyConnection connection, KafkaProtocol protocol, Topics topics) {
        super(connection, protocol, operation -> !WRITES.contains(operation));
        this.protocol = protocol;
        this.topics = topics;
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (bytes.readableBytes() < Integer.BYTES) {
            return MORE;
        }
        int length = bytes.getInt(0);
        return length < Integer.BYTES ? UNKNOWN : Integer.BYTES + length;
    }

    @Override
    protected void request(ByteBuf unit) {
        ByteBuf request = unit.slice().skipBytes(Integer.BYTES);
        int api = request.readUnsignedShort();
        int version = request.readUnsignedShort();
        if (api > MAX_API || version > MAX_VERSION) {
            throw new IllegalArgumentException("Not a request");
        }
        Asked what = new Asked(
                api,
                version,
                request.readInt(),
                api != BrokerAddresses.PRODUCE || acks(request, version) != 0,
                ByteBuffer.wrap(ByteBufUtil.getBytes(unit.slice().skipBytes(Integer.BYTES))));
        if (api == BrokerAddresses.FETCH && protocol.hasShortFetches()) {
            shortenWait(request, version);
        }
        String name = NAMES.getOrDefault(api, "Api" + api);
        String topic = api == BrokerAddresses.PRODUCE ? topics.topicOf(what.request()) : "";
        asked.put(
                beginUnread(name, topic, WRITES.contains(name), Commit.of(topic.isEmpty() ? Set.of() : Set.of(topic))),
                what);
        send(unit);
    }

    /** Passes over what follows the correlation id in a request's header. */
    private static Fields bodyOf(ByteBuf request, boolean flexible) {
        // The client's id is never a compact string.
        new Fields(request, false).skipString();
        Fields fields = new Fields(request, flexible);
        fields.skipTags();
        return fields;
    }

    /** Lowers {@code MaxWaitMs}, which follows {@code ReplicaId} up to version 14. */
    private static void shortenWait(ByteBuf fetch, int version) {
        int place = bodyOf(fetch, version >= 12).bytes().readerIndex() + (version <= 14 ? Integer.BYTES : 0);
        fetch.setInt(place, Math.min(fetch.getInt(place), SHORT_FETCH_MILLIS));
    }

    private static short acks(ByteBuf produce, int version) {
        Fields fields = bodyOf(produce, version >= 9);
        if (version >= 3) {
            fields.skipString();
        }
        return produce.readShort();
    }

    /** A broker sends nothing for a Produce with {@code acks=0}, so such a call ends when its turn has come. */
    @Override
    protected CallRecord.@Nullable ReplyHead endWithoutReply(CallRecord call) {
        Asked what = asked.get(call);
        return what == null || what.answered() ? null : outcome(call, what, null);
    }

    /** Only the replies to writes are read for errors, and that to {@code Metadata} for the names of topics. */
    private CallRecord.ReplyHead outcome(CallRecord call, Asked what, @Nullable ByteBuf reply) {
        boolean read = call.head().write() || what.api() == BrokerAddresses.METADATA;
        return !read
                        || topics.answered(
                                call,
                                what.request(),
                                reply,
                                connection.proxy().store().isObserved())
                ? OK
                : ERROR;
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        return made(
                ERROR,
                Topics.refusal(requireNonNull(asked.remove(call)).request(), ((Action.FailsWith) action).code()));
    }

    @Override
    protected int replyLength(ByteBuf bytes) {
        return requestLength(bytes);
    }

    @Override
    protected void reply(ByteBuf unit) {
        CallRecord call = connection.awaited();
        Asked what = asked.get(call);
        if (call == null || what == null || what.correlation() != unit.getInt(Integer.BYTES)) {
            throw new IllegalArgumentException("Not the awaited response");
        }
        CallRecord.ReplyHead head = outcome(call, what, unit.slice().skipBytes(Integer.BYTES));
        ByteBuf response = BrokerAddresses.rewrite(what.api(), what.version(), unit, connection.proxy());
        replyEnds(response, head);
        response.release();
    }
}
