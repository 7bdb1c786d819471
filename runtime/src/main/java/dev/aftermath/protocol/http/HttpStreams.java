package dev.aftermath.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.SyntheticReply;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.http2.Frames;
import dev.aftermath.protocol.http2.StreamCalls;
import dev.aftermath.wire.Framer;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.HttpConversionUtil;
import org.jspecify.annotations.Nullable;

/** Plain HTTP calls on HTTP/2 streams. */
record HttpStreams(HttpProtocol protocol) implements StreamCalls {
    @Override
    public RequestHead describe(String method, String target, String basePath, Headers headers, int size) {
        return protocol.describe(method, target, basePath, headers, size);
    }

    @Override
    public CallRecord.@Nullable ReplyHead outcome(Http2Headers block) {
        Integer status = block.getInt(Http2Headers.PseudoHeaderName.STATUS.value());
        return status == null ? null : new CallRecord.ReplyHead(status, Frames.headers(block));
    }

    @Override
    public Framer.Answer answer(CallRecord call, Action action) {
        SyntheticReply reply = ((Action.RespondsWith) action).reply();
        HttpHeaders lines = new DefaultHttpHeaders();
        reply.headers().forEach(line -> lines.add(line.getKey(), line.getValue()));
        Http2Headers block = new DefaultHttp2Headers(false).status(Integer.toString(reply.status()));
        // This lowers the names' case, and drops the headers that HTTP/2 forbids.
        HttpConversionUtil.toHttp2Headers(lines, block);
        byte[] body = reply.body().getBytes(UTF_8);
        long length = body.length + reply.filler();
        if (Http1Heads.statesLength(reply)) {
            block.setLong(HttpHeaderNames.CONTENT_LENGTH, length);
        }
        return length == 0 || call.head().method().equals("HEAD")
                ? Frames.answer(reply.head(), block)
                : Frames.answer(reply.head(), block, body, reply.filler());
    }
}
