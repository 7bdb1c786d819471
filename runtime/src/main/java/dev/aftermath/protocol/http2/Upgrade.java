package dev.aftermath.protocol.http2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2ServerUpgradeCodec;
import io.netty.handler.codec.http2.HttpConversionUtil;
import io.netty.util.ReferenceCountUtil;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Accepts an {@code h2c} upgrade (RFC 7540, section 3.2), and feeds its HTTP/1.1 request to stream 1 as it comes.
 * Netty's own handler would gather the whole body first.
 */
final class Upgrade extends ChannelInboundHandlerAdapter {
    private static final String SWITCHING =
            "HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: h2c\r\n\r\n";

    private final Http2ServerUpgradeCodec codec;
    private final Supplier<Channel> firstStream;
    private @Nullable Channel stream;
    private boolean ended;

    /** {@code firstStream} starts the session once the codec is in place, and gives stream 1. */
    Upgrade(Http2ServerUpgradeCodec codec, Supplier<Channel> firstStream) {
        this.codec = codec;
        this.firstStream = firstStream;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (!((HttpObject) message).decoderResult().isSuccess()) {
            ReferenceCountUtil.release(message);
            context.close();
        } else if (message instanceof HttpRequest request) {
            accept(context, request);
        } else if (stream != null) {
            pass(context, (HttpContent) message, stream);
        }
    }

    private void accept(ChannelHandlerContext context, HttpRequest request) {
        FullHttpRequest head = new DefaultFullHttpRequest(
                request.protocolVersion(),
                request.method(),
                request.uri(),
                Unpooled.EMPTY_BUFFER,
                request.headers(),
                EmptyHttpHeaders.INSTANCE);
        if (!codec.prepareUpgradeResponse(context, head, EmptyHttpHeaders.INSTANCE)) {
            context.close();
            return;
        }
        context.write(Unpooled.copiedBuffer(SWITCHING, ISO_8859_1));
        codec.upgradeTo(context, head);
        stream = firstStream.get();
        // No window limits this one body, so the socket reads only while the stream does.
        stream.pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void read(ChannelHandlerContext reading) {
                context.channel().config().setAutoRead(true);
                reading.read();
            }
        });
        ended = !HttpUtil.isTransferEncodingChunked(request) && HttpUtil.getContentLength(request, 0L) == 0;
        request.headers().set(HttpConversionUtil.ExtensionHeaderNames.SCHEME.text(), "http");
        stream.pipeline()
                .fireChannelRead(
                        new DefaultHttp2HeadersFrame(HttpConversionUtil.toHttp2Headers(request, false), ended));
    }

    private void pass(ChannelHandlerContext context, HttpContent content, Channel first) {
        HttpHeaders trailers = content instanceof LastHttpContent last ? last.trailingHeaders() : null;
        if (!ended) {
            first.pipeline()
                    .fireChannelRead(
                            new DefaultHttp2DataFrame(content.content(), trailers != null && trailers.isEmpty()));
        }
        if (trailers != null && !trailers.isEmpty()) {
            first.pipeline()
                    .fireChannelRead(
                            new DefaultHttp2HeadersFrame(HttpConversionUtil.toHttp2Headers(trailers, false), true));
        }
        first.pipeline().fireChannelReadComplete();
        context.channel()
                .config()
                .setAutoRead(trailers != null || first.config().isAutoRead());
        if (trailers != null) {
            // The decoder hands what it hasn't read to the codec.
            context.pipeline().remove(this).remove(HttpRequestDecoder.class);
        }
    }

    /** The codec would take this as its cue to read on. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.channel().flush();
    }
}
