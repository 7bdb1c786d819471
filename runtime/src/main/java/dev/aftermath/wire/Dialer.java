package dev.aftermath.wire;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletionStage;

/** Opens the upstream side of a connection. */
public interface Dialer {

    /** Completes on {@code loop}, with {@code handler} at the end of the channel's pipeline. */
    CompletionStage<Channel> dial(EventLoop loop, Route route, ChannelHandler handler);
}
