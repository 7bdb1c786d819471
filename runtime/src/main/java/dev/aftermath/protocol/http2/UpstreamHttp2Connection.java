package dev.aftermath.protocol.http2;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.SocketDialer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2MultiplexHandler;
import io.netty.handler.codec.http2.Http2SettingsFrame;
import io.netty.handler.codec.http2.Http2StreamChannel;
import io.netty.handler.codec.http2.Http2StreamChannelBootstrap;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import java.net.ProtocolException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One HTTP/2 connection to the upstream, which carries the streams of one client connection. */
final class UpstreamHttp2Connection extends ChannelInboundHandlerAdapter {
    private static final List<String> ALPN =
            List.of(ApplicationProtocolNames.HTTP_2, ApplicationProtocolNames.HTTP_1_1);

    private final Route route;
    private final CompletableFuture<Channel> ready = new CompletableFuture<>();
    private @Nullable Channel socket;
    private int streams;
    private boolean retired;

    private UpstreamHttp2Connection(Route route) {
        this.route = route;
    }

    static UpstreamHttp2Connection connect(Network network, EventLoop loop, Route route) {
        UpstreamHttp2Connection upstream = new UpstreamHttp2Connection(route);
        new SocketDialer(network, ALPN).dial(loop, route, upstream).whenComplete((socket, failure) -> {
            if (failure == null) {
                upstream.greet(socket);
            } else {
                upstream.retired = true;
                upstream.ready.completeExceptionally(failure);
            }
        });
        return upstream;
    }

    private void greet(Channel opened) {
        socket = opened;
        opened.closeFuture().addListener(closed -> {
            retired = true;
            ready.completeExceptionally(new ProtocolException("it doesn't speak HTTP/2"));
        });
        SslHandler ssl = opened.pipeline().get(SslHandler.class);
        if ((retired && streams == 0)
                || (ssl != null && !ApplicationProtocolNames.HTTP_2.equals(ssl.applicationProtocol()))) {
            opened.close();
            return;
        }
        String name = opened.pipeline().context(this).name();
        // With push switched off, the upstream opens no stream.
        opened.pipeline()
                .addBefore(name, null, Codecs.client())
                .addBefore(name, null, new Http2MultiplexHandler(new ChannelInboundHandlerAdapter()));
        Codecs.start(opened);
    }

    /** Completes when the upstream has sent its settings. It fails with a {@link ProtocolException} for one that won't. */
    CompletionStage<Channel> ready() {
        return ready;
    }

    boolean takesStreamsTo(Route wanted) {
        return !retired && route.equals(wanted);
    }

    CompletionStage<Channel> open(ChannelHandler... handlers) {
        streams++;
        return ready.thenCompose(connection -> {
            CompletableFuture<Channel> stream = new CompletableFuture<>();
            Future<Http2StreamChannel> opening = new Http2StreamChannelBootstrap(connection).open();
            opening.addListener(done -> {
                if (opening.isSuccess()) {
                    opening.getNow().pipeline().addLast(handlers);
                    opening.getNow()
                            .closeFuture()
                            .addListener(closed -> connection.eventLoop().execute(this::streamClosed));
                    stream.complete(opening.getNow());
                } else {
                    stream.completeExceptionally(opening.cause());
                }
            });
            return stream;
        });
    }

    private void streamClosed() {
        streams--;
        closeIfSpent();
    }

    /** Takes no more streams, and closes after the last. */
    void retire() {
        retired = true;
        closeIfSpent();
    }

    private void closeIfSpent() {
        if (retired && streams == 0 && socket != null) {
            socket.close();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object frame) {
        if (frame instanceof Http2SettingsFrame) {
            ready.complete(context.channel());
        } else if (frame instanceof Http2GoAwayFrame) {
            retire();
        }
        ReferenceCountUtil.release(frame);
    }

    /** The calls on it report the failure. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof SSLException || cause.getCause() instanceof SSLException) {
            // TLS 1.3 refuses a client's certificate only after the handshake.
            ready.completeExceptionally(cause);
        }
        context.close();
    }
}
