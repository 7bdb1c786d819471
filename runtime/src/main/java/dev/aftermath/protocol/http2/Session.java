package dev.aftermath.protocol.http2;

import dev.aftermath.fault.ArmedFault;
import dev.aftermath.wire.Connection;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Silencer;
import dev.aftermath.wire.Sockets;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2ServerUpgradeCodec;
import io.netty.util.ReferenceCountUtil;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A client's HTTP/2 connection. Call it on that socket's event loop. */
public final class Session implements Connection {
    private final Proxy proxy;
    private final Channel client;
    private final StreamCalls calls;
    private final Set<ProxyConnection> connections = new HashSet<>();
    private @Nullable UpstreamHttp2Connection upstream;

    public Session(Proxy proxy, Channel client, StreamCalls calls) {
        this.proxy = proxy;
        this.client = client;
        this.calls = calls;
        client.closeFuture().addListener(closed -> retireUpstream());
    }

    /** Completes when the upstream has shown that it speaks HTTP/2, and fails with a {@code ProtocolException} if it doesn't. */
    public CompletionStage<Channel> connect(Route route) {
        return upstreamTo(route).ready();
    }

    /** Lets go of the upstream's connection. The calls on it go on. */
    public void retireUpstream() {
        if (upstream != null) {
            upstream.retire();
        }
    }

    private UpstreamHttp2Connection upstreamTo(Route route) {
        if (upstream == null || !upstream.takesStreamsTo(route)) {
            retireUpstream();
            upstream = UpstreamHttp2Connection.connect(proxy.network(), client.eventLoop(), route);
        }
        return upstream;
    }

    /** Serves a client whose next bytes are the connection preface. */
    public void serve() {
        client.pipeline().addLast(Codecs.server(), multiplexer(), new Tail());
        started();
    }

    /** Serves a client whose next bytes are an HTTP/1.1 request for {@code h2c}, which is answered on stream 1. */
    public void upgrade(HttpDecoderConfig decoding) {
        Http2ServerUpgradeCodec codec = new Http2ServerUpgradeCodec(Codecs.server(), multiplexer(), new Tail());
        client.pipeline().addLast(new HttpRequestDecoder(decoding), new Upgrade(codec, () -> {
            started();
            return connections.iterator().next().client();
        }));
    }

    private void started() {
        Codecs.start(client);
        if (client.isActive()) {
            proxy.track(client, this);
        }
    }

    private ChannelHandler multiplexer() {
        return new Http2MultiplexHandler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel stream) {
                relay(stream);
            }
        });
    }

    private void relay(Channel stream) {
        Breakage breakage = new Breakage();
        stream.pipeline().addLast(new StreamEnd(breakage, true));
        ProxyConnection connection = ProxyConnection.open(
                proxy,
                stream,
                (loop, route, handler) -> dial(route, handler, breakage),
                opened -> new StreamFramer(opened, calls));
        connections.add(connection);
        stream.closeFuture().addListener(closed -> connections.remove(connection));
    }

    private CompletionStage<Channel> dial(Route route, ChannelHandler handler, Breakage breakage) {
        CompletionStage<Channel> stream = upstreamTo(route).open(new StreamEnd(breakage, false), handler);
        if (!client.isActive()) {
            // A request that is delivered late outlives its client.
            retireUpstream();
        }
        return stream.whenComplete((opened, failure) -> {
            if (failure != null) {
                breakage.loseConnection();
            }
        });
    }

    @Override
    public boolean busy() {
        return connections.stream().anyMatch(ProxyConnection::busy);
    }

    @Override
    public void reset() {
        Sockets.reset(client);
    }

    @Override
    public void silence(ArmedFault fault) {
        Silencer.silence(client, fault);
    }

    /** The codec has answered the connection's own frames, and has sent GOAWAY for a peer's error. */
    private static final class Tail extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object frame) {
            ReferenceCountUtil.release(frame);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (Http2CodecUtil.getEmbeddedHttp2Exception(cause) == null) {
                context.close();
            }
        }
    }
}
