package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Silences a socket that no single {@link ProxyConnection} owns. It sits before the codec, so not even an HTTP/2 PING is answered. */
public final class Silencer extends ChannelDuplexHandler {
    private final ArmedFault fault;
    private final List<Object> unread = new ArrayList<>();

    private Silencer(ArmedFault fault) {
        this.fault = fault;
    }

    public static void silence(Channel socket, ArmedFault fault) {
        Silencer silencer = new Silencer(fault);
        socket.pipeline().addFirst(silencer);
        Runnable forget =
                fault.whenEnding(() -> CompletableFuture.runAsync(() -> silencer.leave(socket), socket.eventLoop()));
        socket.closeFuture().addListener(closed -> forget.run());
    }

    private void leave(Channel socket) {
        if (socket.isActive()) {
            List<Object> messages = List.copyOf(unread);
            unread.clear();
            socket.pipeline().remove(this);
            messages.forEach(socket.pipeline()::fireChannelRead);
            socket.pipeline().fireChannelReadComplete().flush();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (unread.isEmpty() && !fault.ended()) {
            fault.strike(null);
        }
        unread.add(message);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        // What is written waits in the socket's queue.
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        unread.forEach(ReferenceCountUtil::release);
    }
}
