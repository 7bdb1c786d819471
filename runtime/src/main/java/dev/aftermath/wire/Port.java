package dev.aftermath.wire;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A loopback port that stays ours while it listens, refuses connections or lets them time out. */
final class Port implements AutoCloseable {

    static final boolean LINUX = System.getProperty("os.name", "").equals("Linux");

    private static final int BACKLOG = 4096;

    private final Network network;
    private final ChannelHandler accepted;
    private final InetSocketAddress address;

    // Bound and never listening, it keeps other programs off the port. Only Linux lets it share one with a listener.
    private final SocketChannel holder;
    private final List<java.nio.channels.Channel> clog = new ArrayList<>();
    private @Nullable CompletableFuture<Channel> listener;

    Port(Network network, ChannelHandler accepted) {
        this.network = network;
        this.accepted = accepted;
        try {
            holder = SocketChannel.open()
                    .setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(new InetSocketAddress(Network.LOOPBACK, 0));
            address = new InetSocketAddress(Network.LOOPBACK, holder.socket().getLocalPort());
            if (!LINUX) {
                holder.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Aftermath can't open a port on " + Network.LOOPBACK, e);
        }
    }

    InetSocketAddress address() {
        return address;
    }

    /** Connections are taken from the moment this returns, even if the event loops are still starting. */
    synchronized void listen() {
        stop();
        ServerSocketChannel socket = bind(BACKLOG);
        CompletableFuture<Channel> registered = new CompletableFuture<>();
        listener = registered;
        network.whenStarted(loops -> {
            ChannelFuture registration = new ServerBootstrap()
                    .group(loops)
                    .channelFactory(() -> new NioServerSocketChannel(socket))
                    .handler(network.acceptCounter())
                    .childHandler(accepted)
                    .register();
            registration.addListener(done -> registered.complete(registration.channel()));
        });
    }

    synchronized void refuse() {
        stop();
    }

    /** Linux drops a SYN when the accept queue is full, and a backlog of 1 holds two connections. */
    synchronized void timeOut() {
        stop();
        clog.add(bind(1));
        try {
            clog.add(SocketChannel.open(address));
            clog.add(SocketChannel.open(address));
        } catch (IOException e) {
            throw new UncheckedIOException("Aftermath can't fill the backlog of " + address, e);
        }
    }

    private ServerSocketChannel bind(int backlog) {
        try {
            share(true);
            return ServerSocketChannel.open()
                    .setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(address, backlog);
        } catch (IOException e) {
            throw new UncheckedIOException("Aftermath can't listen on " + address, e);
        }
    }

    private void stop() {
        try {
            share(false);
            if (listener != null) {
                Channel channel = listener.join();
                listener = null;
                network.settle();
                channel.close().syncUninterruptibly();
                // NIO closes a registered socket only at its selector's next round.
                network.settle();
            }
            for (java.nio.channels.Channel socket : clog) {
                socket.close();
            }
            clog.clear();
        } catch (IOException e) {
            throw new UncheckedIOException("Aftermath can't close " + address, e);
        }
    }

    private void share(boolean shared) throws IOException {
        if (holder.isOpen()) {
            holder.setOption(StandardSocketOptions.SO_REUSEADDR, shared);
        }
    }

    @Override
    public synchronized void close() {
        stop();
        try {
            holder.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
