package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.net.InetSocketAddress;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;

/** An upstream that costs next to nothing: {@code GET /N} gets N bytes of a seeded pattern. */
final class Origin implements AutoCloseable {
    // A prime, so that bytes that are lost or repeated by the buffer change the checksum.
    private static final byte[] PATTERN = new byte[262_139];

    static {
        new Random(1).nextBytes(PATTERN);
    }

    private final ByteBuf pattern = Unpooled.directBuffer(PATTERN.length).writeBytes(PATTERN);
    private final EventLoopGroup loop = new NioEventLoopGroup(1);
    private final AtomicInteger connections = new AtomicInteger();
    private final AtomicLong sent = new AtomicLong();
    private final int port;

    Origin() {
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, 4096)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel socket) {
                        connections.incrementAndGet();
                        socket.closeFuture().addListener(closed -> connections.decrementAndGet());
                        socket.pipeline().addLast(new LineBasedFrameDecoder(8192), new Responder());
                    }
                })
                .bind("127.0.0.1", 0)
                .syncUninterruptibly()
                .channel();
        port = ((InetSocketAddress) listener.localAddress()).getPort();
    }

    int port() {
        return port;
    }

    int openConnections() {
        return connections.get();
    }

    /** The body bytes that it has written so far. */
    long sent() {
        return sent.get();
    }

    static long checksumOf(long length) {
        CRC32C checksum = new CRC32C();
        for (long left = length; left > 0; left -= PATTERN.length) {
            checksum.update(PATTERN, 0, (int) Math.min(left, PATTERN.length));
        }
        return checksum.getValue();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
        pattern.release();
    }

    private final class Responder extends ChannelInboundHandlerAdapter {
        private long asked = -1;
        private long left;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf line = (ByteBuf) message;
            if (asked < 0) {
                String text = line.toString(ISO_8859_1);
                asked = Long.parseLong(text, "GET /".length(), text.lastIndexOf(' '), 10);
            } else if (!line.isReadable()) {
                context.write(ByteBufUtil.writeAscii(
                        context.alloc(),
                        "HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\nContent-Length: " + asked
                                + "\r\n\r\n"));
                left = asked;
                asked = -1;
                pump(context);
            }
            line.release();
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (context.channel().isWritable()) {
                context.executor().execute(() -> pump(context));
            }
        }

        private void pump(ChannelHandlerContext context) {
            while (left > 0 && context.channel().isWritable()) {
                int length = (int) Math.min(left, PATTERN.length);
                left -= length;
                sent.addAndGet(length);
                context.write(pattern.retainedSlice(0, length));
            }
            context.flush();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
