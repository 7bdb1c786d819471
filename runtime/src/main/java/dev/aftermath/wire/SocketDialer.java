package dev.aftermath.wire;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Connects a socket, and shakes hands where the route is encrypted.
 *
 * @param protocols what to offer by ALPN
 */
public record SocketDialer(Network network, List<String> protocols) implements Dialer {

    @Override
    public CompletionStage<Channel> dial(EventLoop loop, Route route, ChannelHandler handler) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(route.host());
        if (literal != null) {
            return dial(loop, route, literal, handler);
        }
        // The JDK's resolver, which Quarkus's clients use too.
        return on(loop, network.offLoop(() -> InetAddress.getByName(route.host())))
                .thenCompose(address -> dial(loop, route, address, handler));
    }

    private CompletionStage<Channel> dial(EventLoop loop, Route route, InetAddress address, ChannelHandler handler) {
        Tls tls = route.tls();
        return tls == null
                ? connect(loop, route, address, null, handler)
                : on(loop, tls.handler(network, route, protocols))
                        .thenCompose(ssl -> connect(loop, route, address, ssl, handler));
    }

    /** What depends on the result runs on the loop, also after a failure. */
    private static <T> CompletionStage<T> on(EventLoop loop, CompletionStage<T> work) {
        return work.whenCompleteAsync((result, failure) -> {}, loop);
    }

    private static CompletionStage<Channel> connect(
            EventLoop loop, Route route, InetAddress address, @Nullable SslHandler ssl, ChannelHandler handler) {
        CompletableFuture<Channel> ready = new CompletableFuture<>();
        ChannelFuture connecting = new Bootstrap()
                .group(loop)
                .channelFactory(NioSocketChannel::new)
                // An upstream may answer and close before it has read all of a request. Its answer must still be read.
                .option(ChannelOption.AUTO_CLOSE, false)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, route.connectTimeoutMillis())
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        Sockets.configure(socket);
                        if (ssl != null) {
                            socket.pipeline().addLast(ssl);
                        }
                        socket.pipeline().addLast(handler);
                    }
                })
                .connect(address, route.port());
        connecting.addListener(connected -> (ssl == null || !connected.isSuccess() ? connecting : ssl.handshakeFuture())
                .addListener(done -> {
                    if (done.isSuccess()) {
                        ready.complete(connecting.channel());
                    } else {
                        ready.completeExceptionally(done.cause());
                        connecting.channel().close();
                    }
                }));
        return ready;
    }
}
