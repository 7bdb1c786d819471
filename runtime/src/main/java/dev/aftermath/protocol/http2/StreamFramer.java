package dev.aftermath.protocol.http2;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.RequestHead;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.MessageCounter;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Reframer;
import dev.aftermath.wire.Route;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads one stream as one call. A DATA frame counts as a chunk. */
final class StreamFramer implements Framer {
    private final ProxyConnection connection;
    private final StreamCalls calls;
    private boolean begun;
    private boolean dialogue;
    private boolean streamsReplies;

    StreamFramer(ProxyConnection connection, StreamCalls calls) {
        this.connection = connection;
        this.calls = calls;
    }

    @Override
    public void fromClient(Object message) {
        if (message instanceof Http2HeadersFrame frame) {
            if (!begun) {
                begun = true;
                begin(frame.headers());
            }
            connection.request(new Fragment(frame, Fragment.Part.HEAD, 0, null, frame.isEndStream()));
        } else {
            cut((Http2DataFrame) message, connection::request);
        }
    }

    private void begin(Http2Headers block) {
        int size = 0;
        for (Map.Entry<CharSequence, CharSequence> line : block) {
            size += line.getKey().length() + line.getValue().length();
        }
        RequestHead head = calls.describe(
                Objects.toString(block.method(), ""),
                Objects.toString(block.path(), ""),
                connection.proxy().basePath(),
                Frames.headers(block),
                size);
        dialogue = calls.isDialogue(head);
        streamsReplies = calls.streamsReplies(head);
        CallRecord call = connection.begin(head);
        Route route = connection.route();
        if (route != null) {
            readdress(block, call, route);
        }
    }

    private void readdress(Http2Headers block, CallRecord call, Route route) {
        // Where a request has both, they must agree (RFC 9113, section 8.3.1).
        for (CharSequence name : List.of(Http2Headers.PseudoHeaderName.AUTHORITY.value(), HttpHeaderNames.HOST)) {
            if (connection.proxy().isNamedBy(Objects.toString(block.get(name), ""))) {
                block.set(name, route.authority());
            }
        }
        if (route.tls() != null && block.scheme() != null) {
            block.scheme("https");
        }
        if (route.sandbox()) {
            block.path(call.path()).set("x-aftermath-call", Long.toString(call.id()));
        }
    }

    @Override
    public void fromUpstream(Object message) {
        if (message instanceof Http2HeadersFrame frame) {
            Fragment.Part part = part(frame.headers());
            connection.reply(new Fragment(
                    frame,
                    part,
                    0,
                    part == Fragment.Part.INTERIM ? null : calls.outcome(frame.headers()),
                    frame.isEndStream()));
        } else {
            cut((Http2DataFrame) message, connection::reply);
        }
    }

    private static Fragment.Part part(Http2Headers block) {
        CharSequence status = block.status();
        if (status == null) {
            return Fragment.Part.BODY;
        }
        return HttpStatusClass.valueOf(status) == HttpStatusClass.INFORMATIONAL
                ? Fragment.Part.INTERIM
                : Fragment.Part.HEAD;
    }

    private static void cut(Http2DataFrame frame, Consumer<Fragment> fragments) {
        int length = frame.content().readableBytes();
        if (length > 0) {
            fragments.accept(new Fragment(frame.content(), Fragment.Part.CHUNK_END, length, null, false));
        } else {
            frame.release();
        }
        if (frame.isEndStream()) {
            fragments.accept(new Fragment(StreamEnd.END_OF_DATA, Fragment.Part.BODY, 0, null, true));
        }
    }

    @Override
    public boolean hasSession() {
        return false;
    }

    @Override
    public boolean isDialogue() {
        return dialogue;
    }

    @Override
    public boolean streamsReplies() {
        return streamsReplies;
    }

    @Override
    public Optional<MessageCounter> messageCounter(CallRecord call) {
        return calls.messageCounter(call);
    }

    @Override
    public Optional<Reframer> reframer() {
        return Optional.of(new StreamReframer(calls));
    }

    @Override
    public Optional<Object> invitation(CallRecord call) {
        return call.header("Expect")
                .filter("100-continue"::equalsIgnoreCase)
                .map(expect -> new DefaultHttp2HeadersFrame(new DefaultHttp2Headers().status("100")));
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        return calls.answer(call, action);
    }
}
