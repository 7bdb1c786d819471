package dev.aftermath.protocol.http2;

import dev.aftermath.wire.Sockets;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/** Lets a {@code ProxyConnection} use a stream as it does a socket: it writes buffers, waits for an empty one to be flushed, and closes. */
final class StreamEnd extends ChannelDuplexHandler {
    static final Object END_OF_DATA = new Object();

    private final Breakage breakage;
    private final boolean facesClient;
    private @Nullable ChannelFuture lastWrite;
    private boolean sentAll;
    private boolean receivedAll;

    StreamEnd(Breakage breakage, boolean facesClient) {
        this.breakage = breakage;
        this.facesClient = facesClient;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http2HeadersFrame headers) {
            receivedAll = headers.isEndStream();
            context.fireChannelRead(frame);
        } else if (frame instanceof Http2DataFrame data) {
            receivedAll = data.isEndStream();
            context.fireChannelRead(frame);
        } else {
            ReferenceCountUtil.release(frame);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof Http2ResetFrame reset) {
            breakage.reset(reset.errorCode());
        } else if (event instanceof Http2GoAwayFrame) {
            // Only the streams that the peer will never process get this.
            breakage.reset(Http2Error.REFUSED_STREAM.code());
        }
        ReferenceCountUtil.release(event);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof Http2Exception malformed) {
            // Netty resets this stream itself.
            breakage.reset(malformed.error().code());
        } else {
            context.fireExceptionCaught(cause);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (!facesClient && !receivedAll && !context.channel().parent().isActive()) {
            breakage.loseConnection();
        }
        context.fireChannelInactive();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        // A frame belongs to one stream, so each write gets a new one.
        if (message instanceof Http2HeadersFrame headers) {
            sentAll = headers.isEndStream();
            lastWrite = context.write(new DefaultHttp2HeadersFrame(headers.headers(), sentAll));
        } else if (message == END_OF_DATA) {
            sentAll = true;
            lastWrite = context.write(new DefaultHttp2DataFrame(true));
        } else if (message instanceof ByteBuf bytes && bytes.isReadable()) {
            lastWrite = context.write(new DefaultHttp2DataFrame(bytes));
        } else {
            ReferenceCountUtil.release(message);
        }
        if (lastWrite == null) {
            promise.trySuccess();
        } else if (!promise.isVoid()) {
            // Not at once: a write completes inside the codec's flush, where its stream must not be reset.
            lastWrite.addListener(written -> context.executor().execute(promise::trySuccess));
        }
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        Channel stream = context.channel();
        if (sentAll && receivedAll) {
            // It closes by itself once its last frame is out.
            promise.trySuccess();
            return;
        }
        if (facesClient && breakage.connectionLost()) {
            Sockets.reset(stream.parent());
        } else if (stream.isActive() && (facesClient || lastWrite != null)) {
            context.writeAndFlush(new DefaultHttp2ResetFrame(breakage.codeOr(ownError())));
        }
        context.close(promise);
    }

    /** Never REFUSED_STREAM, which would promise the client that nothing was done (RFC 9113, section 8.7). */
    private Http2Error ownError() {
        if (!facesClient) {
            return Http2Error.CANCEL;
        }
        return sentAll ? Http2Error.NO_ERROR : Http2Error.INTERNAL_ERROR;
    }
}
