package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.util.ReferenceCountUtil;
import java.util.List;
import java.util.Optional;

/**
 * Cuts one connection's bytes into calls. It takes over each message that it is given, and hands every byte on to its
 * connection, in order, as fragments: {@link ProxyConnection#begin} and then {@link ProxyConnection#request} for a request, {@link ProxyConnection#reply} for a reply.
 */
public interface Framer {

    /** A reply that a fault makes up: its messages, and then {@code filler} bytes and the {@code ending} messages. */
    record Answer(CallRecord.ReplyHead head, List<Object> messages, long filler, List<Object> ending) {}

    void fromClient(Object message);

    void fromUpstream(Object message);

    /** The connection to the upstream is open, and nothing is written to it yet. */
    default void upstreamOpened(Channel upstream) {}

    /** The client will send no more. Hands on whatever was held back. */
    default void clientEnded() {}

    /** The upstream will send no more on this connection. Hands on whatever was held back. */
    default void upstreamEnded() {}

    /** Ends the awaited calls that the upstream never answers. For a fault that has sent a request by itself. */
    default void skipSilentCalls() {}

    /** The connection has closed. Releases whatever was held back. */
    default void discard() {}

    /** Whether calls depend on their connection. Such a connection dials at once, as the upstream may speak first, and never redials. */
    default boolean hasSession() {
        return true;
    }

    /** Whether the client may wait for replies before it ends its request, so that nothing may wait for that end. */
    default boolean isDialogue() {
        return false;
    }

    /** Whether the reply is a stream of messages, which may never end. */
    default boolean streamsReplies() {
        return false;
    }

    /** What finds the messages in this call's reply, whose head has come. Nothing where that is no stream. */
    default Optional<MessageCounter> messageCounter(CallRecord call) {
        return Optional.empty();
    }

    /** What lets the reply that begins now end early, where the protocol allows that. */
    default Optional<Reframer> reframer() {
        return Optional.empty();
    }

    /** What tells the client to go on sending a request that the upstream won't see, where the client waits for that. */
    default Optional<Object> invitation(CallRecord call) {
        return Optional.empty();
    }

    /** Encodes the reply of an action that the protocol supports. */
    default Answer answer(CallRecord call, Action action) {
        throw new IllegalStateException("This protocol can't make up a reply for " + action.word());
    }

    /** Whether the reply that this action makes up is the connection's last, so that no call behind it is processed. */
    default boolean closesAfter(CallRecord call, Action action) {
        return false;
    }

    /**
     * What the upstream is sent instead of a request whose reply is made up, so that the session ends up as that reply
     * says. Its own reply is dropped.
     */
    default Optional<Object> substitute(CallRecord call) {
        return Optional.empty();
    }

    /**
     * What the upstream is sent once it has answered the {@link #substitute}, and before the client gets its reply. Its
     * own reply is dropped too.
     */
    default Optional<Object> afterSubstitute(CallRecord call) {
        return Optional.empty();
    }

    /** A copy of a request's message that can be written again. It is the caller's to release. */
    default Object copy(Object message) {
        return message instanceof ByteBuf bytes ? bytes.retainedDuplicate() : ReferenceCountUtil.retain(message);
    }
}
