package dev.aftermath.protocol.http2;

import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Reframer;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;

/** A stream may end after any frame, unless it has stated another length (RFC 9113, section 8.1.1). */
record StreamReframer(StreamCalls calls) implements Reframer {

    @Override
    public Fragment reframe(Fragment fragment) {
        if (fragment.message() instanceof Http2HeadersFrame frame) {
            frame.headers().remove(HttpHeaderNames.CONTENT_LENGTH);
        }
        return fragment;
    }

    @Override
    public Fragment end() {
        return calls.successTrailers()
                .map(block -> new Fragment(
                        new DefaultHttp2HeadersFrame(block, true), Fragment.Part.BODY, 0, calls.outcome(block), true))
                .orElseGet(() -> new Fragment(StreamEnd.END_OF_DATA, Fragment.Part.BODY, 0, null, true));
    }

    @Override
    public boolean closesConnection() {
        return false;
    }
}
