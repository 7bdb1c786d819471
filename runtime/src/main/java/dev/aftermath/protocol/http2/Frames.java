package dev.aftermath.protocol.http2;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.wire.Framer;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2Headers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Converts between HTTP/2's header blocks and ours. */
public final class Frames {
    private Frames() {}

    /** Leaves out the pseudo-headers, and joins the crumbs of a cookie (RFC 9113, section 8.2.3). */
    public static Headers headers(Http2Headers block) {
        List<Map.Entry<String, String>> lines = new ArrayList<>(block.size());
        for (Map.Entry<CharSequence, CharSequence> line : block) {
            if (!Http2Headers.PseudoHeaderName.hasPseudoHeaderFormat(line.getKey())
                    && !HttpHeaderNames.COOKIE.contentEquals(line.getKey())) {
                lines.add(Map.entry(line.getKey().toString(), line.getValue().toString()));
            }
        }
        if (block.contains(HttpHeaderNames.COOKIE)) {
            lines.add(Map.entry("cookie", String.join("; ", block.getAll(HttpHeaderNames.COOKIE))));
        }
        return new Headers(lines);
    }

    /** A reply with no body. */
    public static Framer.Answer answer(CallRecord.ReplyHead head, Http2Headers block) {
        return new Framer.Answer(head, List.of(new DefaultHttp2HeadersFrame(block, true)), 0, List.of());
    }

    public static Framer.Answer answer(CallRecord.ReplyHead head, Http2Headers block, byte[] body, long filler) {
        return new Framer.Answer(
                head,
                List.of(new DefaultHttp2HeadersFrame(block), Unpooled.wrappedBuffer(body)),
                filler,
                List.of(StreamEnd.END_OF_DATA));
    }
}
