package dev.aftermath.wire;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import org.jboss.logging.Logger;

/** One end of a connection. It boils Netty's events down to messages and one ending, which is clean or broken. */
abstract class ChannelEnd extends ChannelInboundHandlerAdapter {

    private static final Logger LOG = Logger.getLogger(ChannelEnd.class);

    private boolean ended;
    private boolean broken;
    private boolean retired;

    abstract void read(Object message);

    /** A burst of reads is over, or the channel can take more. */
    abstract void wake();

    /** The peer will send no more. A clean end may be followed by a broken one. */
    abstract void end(boolean clean);

    /** From now on it drops what comes, and closes once the peer has. */
    final void retire() {
        retired = true;
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object message) {
        if (retired) {
            ReferenceCountUtil.release(message);
        } else {
            read(message);
        }
    }

    @Override
    public final void channelReadComplete(ChannelHandlerContext context) {
        wake();
    }

    @Override
    public final void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            // Not at once: this event comes from inside a flush, which ignores a nested one.
            context.executor().execute(this::wake);
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent && retired) {
            Sockets.afterFlush(context.channel(), context::close);
        } else if (event instanceof ChannelInputShutdownEvent
                || (event instanceof SslCloseCompletionEvent closing && closing.isSuccess())) {
            if (!ended) {
                finish(!broken);
            }
        }
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        finish(!broken && context.channel() instanceof DuplexChannel);
    }

    private void finish(boolean clean) {
        if (!retired && !(ended && clean)) {
            ended = true;
            end(clean);
            wake();
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        broken = true;
        // After a failed write there may still be something to read, and the read then closes this end.
        if (ended || !(cause instanceof IOException)) {
            boolean expected = cause instanceof IOException || cause.getCause() instanceof IOException;
            LOG.log(expected ? Logger.Level.DEBUG : Logger.Level.ERROR, "The proxy dropped a connection", cause);
            context.close();
        }
    }
}
