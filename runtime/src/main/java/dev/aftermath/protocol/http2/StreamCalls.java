package dev.aftermath.protocol.http2;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.MessageCounter;
import io.netty.handler.codec.http2.Http2Headers;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the streams of a protocol on top of HTTP/2 mean. */
public interface StreamCalls {
    /** Describes a request for {@code target}, which is its path and query as sent. */
    RequestHead describe(String method, String target, String basePath, Headers headers, int size);

    /** The outcome that a reply's headers or trailers tell, where they tell one. */
    CallRecord.@Nullable ReplyHead outcome(Http2Headers block);

    /** The reply that an action makes up. {@link Frames} builds it. */
    Framer.Answer answer(CallRecord call, Action action);

    /** What finds the messages in this call's reply, whose head has come. Nothing where that is no stream. */
    default Optional<MessageCounter> messageCounter(CallRecord call) {
        return MessageCounter.forHttp(call.upstreamReply().headers());
    }

    /** The trailers without which a reply is no success, if the protocol has any. */
    default Optional<Http2Headers> successTrailers() {
        return Optional.empty();
    }

    /** Whether the client may wait for replies before it ends this request. */
    default boolean isDialogue(RequestHead request) {
        return false;
    }

    /** Whether the reply to this request is a stream of messages, which may never end. */
    default boolean streamsReplies(RequestHead request) {
        return false;
    }
}
