package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gathers each direction's bytes into whole units, such as a command or a run of rows, for a protocol to read. At
 * anything that the protocol doesn't understand, the rest of the connection is relayed as bytes.
 *
 * <p>A unit is only lent. A protocol reads it first, with no change to its indexes, and then hands it on exactly once.
 */
public abstract class SessionFramer implements Framer {
    /** A length that isn't known until more has come. */
    protected static final int MORE = 0;
    /** The length of what is not this protocol. */
    protected static final int UNKNOWN = -1;

    protected static final CallRecord.ReplyHead OK = new CallRecord.ReplyHead(200, Headers.NONE);
    protected static final CallRecord.ReplyHead ERROR = new CallRecord.ReplyHead(500, Headers.NONE);
    private static final int MAX_UNIT = 64 << 20;
    private static final int MAX_LINE = 64 << 10;

    protected final ProxyConnection connection;
    private final SessionProtocol protocol;
    private final Predicate<String> housekeeping;
    private final Inbox requests;
    private final Inbox replies;
    private boolean framed = true;
    private boolean understood;

    /** {@code housekeeping} picks the operations that a client sends of its own accord. */
    protected SessionFramer(ProxyConnection connection, SessionProtocol protocol, Predicate<String> housekeeping) {
        this.housekeeping = housekeeping;
        this.connection = connection;
        this.protocol = protocol;
        requests = new Inbox(connection::request);
        replies = new Inbox(connection::reply);
    }

    /** The length of the unit that these bytes begin with, which may be more than has come. */
    protected abstract int requestLength(ByteBuf bytes);

    protected abstract void request(ByteBuf unit);

    protected abstract int replyLength(ByteBuf bytes);

    protected abstract void reply(ByteBuf unit);

    /** How the awaited call ends where the upstream will send nothing for it. Null where a reply will come. */
    protected CallRecord.@Nullable ReplyHead endWithoutReply(CallRecord call) {
        return null;
    }

    @Override
    public final void skipSilentCalls() {
        for (CallRecord call; framed && (call = connection.awaited()) != null; ) {
            CallRecord.ReplyHead head = endWithoutReply(call);
            if (head == null) {
                return;
            }
            replyEnds(Unpooled.EMPTY_BUFFER, head);
        }
    }

    @Override
    public final void fromClient(Object message) {
        requests.add((ByteBuf) message);
        requests.cut(this::requestLength, this::request);
        relayUnframed();
    }

    @Override
    public final void fromUpstream(Object message) {
        replies.add((ByteBuf) message);
        replies.cut(this::replyLength, this::reply);
        relayUnframed();
    }

    private void relayUnframed() {
        if (!framed) {
            requests.flush();
            replies.flush();
        }
    }

    @Override
    public final void clientEnded() {
        requests.flush();
    }

    @Override
    public final void upstreamEnded() {
        replies.flush();
    }

    @Override
    public final void discard() {
        requests.take().release();
        replies.take().release();
    }

    /** Begins a call. Its body is what the history keeps, so it must hold no credential. */
    protected final CallRecord begin(String operation, String subject, boolean write, String body) {
        return begin(operation, subject, write, body, !write && housekeeping.test(operation), Commit.NONE);
    }

    /** Begins a call whose operation alone doesn't tell whether it is housekeeping, or that may commit. */
    protected final CallRecord begin(
            String operation, String subject, boolean write, String body, boolean isHousekeeping, Commit commit) {
        understood = true;
        protocol.encrypted(false);
        CallRecord call = connection.begin(
                new RequestHead(operation, subject, operation, write, Headers.NONE, 0, isHousekeeping, commit));
        call.requestBody().append(UTF_8.encode(body));
        return call;
    }

    /** Begins a call whose body isn't read, and so can't be compared with another's. */
    protected final CallRecord beginUnread(String operation, String subject, boolean write, Commit commit) {
        CallRecord call = begin(operation, subject, write, "", !write && housekeeping.test(operation), commit);
        call.markBodyUnread();
        return call;
    }

    /** Hands on the end of the request that began last, or a unit that belongs to no call. */
    protected final void send(ByteBuf unit) {
        send(unit, true);
    }

    protected final void send(ByteBuf unit, boolean last) {
        connection.request(new Fragment(unit.retainedSlice(), Fragment.Part.BODY, 0, null, last));
    }

    /** Whether the client has sent more behind this call, without waiting for its reply. */
    protected final boolean isPipelined(CallRecord call) {
        return connection.hasCallBehind(call) || requests.held.isReadable();
    }

    /** The length of the line that these bytes begin with. */
    protected static int lineLength(ByteBuf bytes) {
        int length = 1 + bytes.bytesBefore((byte) '\n');
        return length == MORE && bytes.readableBytes() > MAX_LINE ? UNKNOWN : length;
    }

    protected final void replyGoesOn(ByteBuf unit, Fragment.Part part) {
        connection.reply(new Fragment(unit.retainedSlice(), part, 0, null, false));
    }

    protected final void replyEnds(ByteBuf unit, CallRecord.ReplyHead head) {
        connection.reply(new Fragment(unit.retainedSlice(), Fragment.Part.BODY, 0, head, true));
    }

    protected static Answer made(CallRecord.ReplyHead head, ByteBuf reply) {
        return new Answer(head, List.of(reply), 0, List.of());
    }

    /** The rest may hold calls, which can't be read. */
    protected final void loseTrack(String why) {
        framed = false;
        connection.loseTrack(why);
    }

    /** The rest is a subscription or the like, which holds no calls. */
    protected final void streamBegins() {
        framed = false;
        connection.stopFraming();
    }

    protected final void encryptionBegins() {
        protocol.encrypted(true);
        loseTrack(ProxyConnection.ENCRYPTED);
    }

    private final class Inbox {
        private final Consumer<Fragment> onward;
        private ByteBuf held = Unpooled.EMPTY_BUFFER;

        Inbox(Consumer<Fragment> onward) {
            this.onward = onward;
        }

        private void giveUp() {
            if (!understood && held.isReadable() && held.getByte(held.readerIndex()) == Tls.HANDSHAKE) {
                encryptionBegins();
            } else {
                loseTrack(ProxyConnection.UNREADABLE);
            }
        }

        void add(ByteBuf bytes) {
            // Units that are still on their way share this buffer, and must not be moved.
            if (held.isReadable() && held.refCnt() == 1) {
                held.discardSomeReadBytes();
            }
            held = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(
                    connection.client().alloc(), held, bytes);
        }

        void cut(ToIntFunction<ByteBuf> measure, Consumer<ByteBuf> reader) {
            try {
                while (framed && held.isReadable()) {
                    int length = measure.applyAsInt(held.slice());
                    if (length < 0 || (length == MORE ? held.readableBytes() : length) > MAX_UNIT) {
                        giveUp();
                    } else if (length == MORE || length > held.readableBytes()) {
                        return;
                    } else {
                        reader.accept(held.slice(held.readerIndex(), length));
                        held.skipBytes(length);
                        skipSilentCalls();
                    }
                }
            } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
                giveUp();
            }
            if (!held.isReadable()) {
                take().release();
            }
        }

        void flush() {
            if (held.isReadable()) {
                onward.accept(Fragment.opaque(take()));
            }
        }

        ByteBuf take() {
            ByteBuf taken = held;
            held = Unpooled.EMPTY_BUFFER;
            return taken;
        }
    }
}
