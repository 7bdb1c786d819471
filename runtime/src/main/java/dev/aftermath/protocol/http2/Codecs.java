package dev.aftermath.protocol.http2;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http2.DefaultHttp2WindowUpdateFrame;
import io.netty.handler.codec.http2.Http2FrameCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2Settings;

/** The codec of either side. It is lenient, since judging a peer is the other peer's job. */
final class Codecs {
    private static final int MAX_HEAD_BYTES = 1 << 20;
    private static final int STREAM_WINDOW = 1 << 20;
    private static final int CONNECTION_WINDOW = 1 << 30;

    private Codecs() {}

    static Http2FrameCodec server() {
        return build(Http2FrameCodecBuilder.forServer(), new Http2Settings());
    }

    /** It queues the streams that are over the upstream's limit. */
    static Http2FrameCodec client() {
        return build(
                Http2FrameCodecBuilder.forClient().encoderEnforceMaxConcurrentStreams(true),
                new Http2Settings().pushEnabled(false));
    }

    private static Http2FrameCodec build(Http2FrameCodecBuilder builder, Http2Settings settings) {
        return builder.initialSettings(
                        settings.maxHeaderListSize(MAX_HEAD_BYTES).initialWindowSize(STREAM_WINDOW))
                .validateHeaders(false)
                .decoderEnforceMaxRstFramesPerWindow(0, 0)
                .encoderEnforceMaxRstFramesPerWindow(0, 0)
                .gracefulShutdownTimeoutMillis(0)
                .build();
    }

    /** For a socket that has its codec. Its window gets so wide that stalled streams leave room for the others. */
    static void start(Channel socket) {
        socket.config().setAutoClose(true).setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
        socket.writeAndFlush(new DefaultHttp2WindowUpdateFrame(CONNECTION_WINDOW));
    }
}
