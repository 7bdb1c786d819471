package dev.aftermath.protocol.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class MongoFramer extends SessionFramer {
    private static final int HEADER = 16;

    private static final int OP_CODE = 12;
    private static final int OP_REPLY = 1;
    private static final int OP_QUERY = 2004;
    private static final int OP_COMPRESSED = 2012;
    private static final int OP_MSG = 2013;
    private static final int MORE_TO_COME = 2;

    private static final byte BSON_STRING = 2;
    private static final Set<String> NO_CALLS =
            Set.of("hello", "isMaster", "ismaster", "saslStart", "saslContinue", "authenticate");
    private static final Set<String> HOUSEKEEPING = Set.of("ping", "buildInfo", "endSessions", "killCursors");
    private static final Set<String> READS = Set.of(
            "find",
            "getMore",
            "aggregate",
            "count",
            "distinct",
            "explain",
            "listCollections",
            "listIndexes",
            "listDatabases");

    private static final String COMPRESSED =
            "its commands are compressed, so Aftermath sees bytes and not calls. Set no compressors for tests";

    // Writes with w=0, which get no reply. Weak, as one may be delivered twice or never.
    private final Set<CallRecord> unacknowledged = Collections.newSetFromMap(new WeakHashMap<>());

    private final Map<CallRecord, Integer> requestIds = new WeakHashMap<>();
    private final MongoWrites writes;

    MongoFramer(ProxyConnection connection, MongoProtocol protocol, MongoWrites writes) {
        super(connection, protocol, HOUSEKEEPING::contains);
        this.writes = writes;
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (bytes.readableBytes() < HEADER) {
            return MORE;
        }
        int code = bytes.getIntLE(OP_CODE);
        boolean known = code == OP_MSG || code == OP_QUERY || code == OP_REPLY || code == OP_COMPRESSED;
        return known && bytes.getIntLE(0) >= HEADER ? bytes.getIntLE(0) : UNKNOWN;
    }

    @Override
    protected void request(ByteBuf unit) {
        int code = unit.getIntLE(OP_CODE);
        if (code == OP_COMPRESSED) {
            loseTrack(COMPRESSED);
            send(unit, false);
            return;
        }
        if (code != OP_MSG) {
            send(unit);
            return;
        }
        ByteBuf command = commandOf(unit);
        byte type = command.skipBytes(Integer.BYTES).readByte();
        String name = readName(command);
        if (NO_CALLS.contains(name)) {
            send(unit);
            return;
        }
        // The first field is the command, and its value the collection. No more is kept, as documents may hold
        // anything.
        String collection = type == BSON_STRING ? readName(command.skipBytes(Integer.BYTES)) : "";

        boolean reads = HOUSEKEEPING.contains(name)
                || (READS.contains(name) && !(name.equals("aggregate") && storesResult(command)));
        Commit commit = reads
                ? Commit.NONE
                : writes.commitOf(name, MongoWrites.commandIn(unit.slice().skipBytes(HEADER + Integer.BYTES)));
        CallRecord call = beginUnread(name, collection, !reads, commit);
        requestIds.put(call, unit.getIntLE(Integer.BYTES));
        if (moreToCome(unit)) {
            unacknowledged.add(call);
        }
        send(unit);
    }

    /** Whether a pipeline has a stage that writes. A text that only reads like one costs the explorer a trial. */
    private static boolean storesResult(ByteBuf command) {
        return Stream.of("$out\0", "$merge\0")
                .anyMatch(stage -> ByteBufUtil.indexOf(Unpooled.wrappedBuffer(stage.getBytes(UTF_8)), command) >= 0);
    }

    @Override
    protected CallRecord.@Nullable ReplyHead endWithoutReply(CallRecord call) {
        return unacknowledged.contains(call) ? OK : null;
    }

    /** The one section of kind 0. Those of kind 1 hold the documents. */
    private static ByteBuf commandOf(ByteBuf message) {
        ByteBuf sections = message.slice().skipBytes(HEADER + Integer.BYTES);
        while (sections.readByte() != 0) {
            sections.skipBytes(sections.getIntLE(sections.readerIndex()));
        }
        return sections;
    }

    static String readName(ByteBuf bson) {
        String name = bson.readCharSequence(bson.bytesBefore((byte) 0), UTF_8).toString();
        bson.skipBytes(1);
        return name;
    }

    private static boolean moreToCome(ByteBuf message) {
        return message.getIntLE(OP_CODE) == OP_MSG && (message.getIntLE(HEADER) & MORE_TO_COME) != 0;
    }

    @Override
    protected int replyLength(ByteBuf bytes) {
        return requestLength(bytes);
    }

    @Override
    protected void reply(ByteBuf unit) {
        if (connection.awaited() == null || moreToCome(unit)) {
            replyGoesOn(unit, Fragment.Part.BODY);
        } else {
            replyEnds(unit, unit.getIntLE(OP_CODE) == OP_MSG && MongoWrites.isError(commandOf(unit)) ? ERROR : OK);
        }
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        if (unacknowledged.contains(call)) {
            return made(ERROR, Unpooled.EMPTY_BUFFER);
        }
        String code = ((Action.FailsWith) action).code();
        ByteBuf error = MongoWrites.error(
                Integer.parseInt(code), "Aftermath failed this " + call.operation() + " with " + code);
        // The header, no flags, and one section of kind 0.
        return made(
                ERROR,
                Unpooled.buffer()
                        .writeIntLE(HEADER + Integer.BYTES + 1 + error.readableBytes())
                        .writeIntLE(0)
                        .writeIntLE(requestIds.getOrDefault(call, 0))
                        .writeIntLE(OP_MSG)
                        .writeIntLE(0)
                        .writeByte(0)
                        .writeBytes(error));
    }
}
