package dev.aftermath.wire;

import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DuplexChannel;
import java.util.concurrent.TimeUnit;

/** How both sides of a connection are set up and ended. A channel that is no socket is an HTTP/2 stream, whose close resets it. */
public final class Sockets {

    private static final int READ_BYTES = 512 * 1024;
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(READ_BYTES, 2 * READ_BYTES);
    private static final long LINGER_SECONDS = 10;

    private Sockets() {}

    static void configure(Channel socket) {
        socket.config()
                .setAllocator(PooledByteBufAllocator.DEFAULT)
                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(512, 2048, READ_BYTES))
                .setWriteBufferWaterMark(WATER_MARK)
                .setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
    }

    /** A TCP reset, now, whatever is still queued. */
    public static void reset(Channel channel) {
        if (channel instanceof DuplexChannel && channel.isOpen()) {
            channel.config().setOption(ChannelOption.SO_LINGER, 0);
            // Closing from the front of the pipeline skips TLS's orderly goodbye.
            ChannelHandlerContext first = channel.pipeline().firstContext();
            if (first != null) {
                first.close();
                return;
            }
        }
        channel.close();
    }

    static void afterFlush(Channel channel, Runnable then) {
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> then.run());
    }

    /** Sends what is queued and then a FIN, and keeps reading. */
    static void endOutput(Channel channel, Runnable then) {
        afterFlush(channel, () -> {
            if (!(channel instanceof DuplexChannel socket) || !socket.isActive()) {
                then.run();
            } else if (socket.isInputShutdown()) {
                // Nothing more can come, and closing costs less than a shutdown before it.
                socket.close().addListener(closed -> then.run());
            } else {
                socket.shutdownOutput().addListener(shut -> then.run());
            }
        });
    }

    /** A clean close. Closing with unread input would be a reset, so the peer gets a while to close first. */
    static void close(Channel channel) {
        if (!channel.isOpen()) {
            return;
        }
        channel.config().setAutoRead(true);
        endOutput(channel, () -> {
            if (channel instanceof DuplexChannel socket && socket.isActive() && !socket.isInputShutdown()) {
                var linger = socket.eventLoop().schedule(() -> socket.close(), LINGER_SECONDS, TimeUnit.SECONDS);
                socket.closeFuture().addListener(closed -> linger.cancel(false));
            } else {
                channel.close();
            }
        });
    }
}
