package dev.aftermath.protocol.postgres;

import static java.util.Objects.requireNonNull;

import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds back what is written to the server until the connection is encrypted, and then leaves the pipeline. Where that
 * fails, the server gets nothing, and the client reads a fatal error with the JDBC driver's SQLSTATE for the cause.
 */
final class TlsNegotiation extends ChannelDuplexHandler {
    static final int SSL_REQUEST = 1234 << 16 | 5679;
    static final String CONNECTION_FAILURE = "08006";

    private enum State {
        IDLE,
        ASKED,
        SHAKING_HANDS,
        OVER
    }

    private final ClientTls tls;
    private final Network network;
    private final Route server;
    private State state = State.IDLE;
    private @Nullable PendingWriteQueue held;
    private @Nullable Future<?> timer;

    TlsNegotiation(ClientTls tls, Network network, Route server) {
        this.tls = tls;
        this.network = network;
        this.server = server;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        held = new PendingWriteQueue(context);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        requireNonNull(held).add(message, promise);
        if (state == State.IDLE) {
            begin(context);
        } else if (state == State.OVER) {
            dropHeld();
        }
    }

    private void begin(ChannelHandlerContext context) {
        if (!tls.timeout().isZero()) {
            Runnable giveUp = () -> fail(context, "08001", "The server did not set up SSL in time.");
            timer = context.executor().schedule(giveUp, tls.timeout().toMillis(), TimeUnit.MILLISECONDS);
        }
        if (tls.mode() == ClientTls.Mode.DIRECT) {
            shakeHands(context);
        } else {
            state = State.ASKED;
            context.writeAndFlush(Unpooled.copyInt(2 * Integer.BYTES, SSL_REQUEST));
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        // Bytes behind the answer came before the handshake, and must not pass for encrypted ones.
        int answer = state == State.ASKED && bytes.readableBytes() == 1 ? bytes.readByte() : 0;
        bytes.release();
        if (answer == 'S') {
            shakeHands(context);
        } else if (answer != 'N') {
            fail(context, "08P01", "An error occurred while setting up the SSL connection.");
        } else if (tls.mode() == ClientTls.Mode.REQUIRE) {
            fail(context, "08004", "The server does not support SSL.");
        } else {
            proceed(context);
        }
    }

    private void shakeHands(ChannelHandlerContext context) {
        state = State.SHAKING_HANDS;
        tls.handshake(network, server)
                .whenCompleteAsync(
                        (handshake, failure) -> {
                            if (failure != null) {
                                fail(context, failure);
                            } else if (state != State.OVER) {
                                handshake.handler().setHandshakeTimeoutMillis(0);
                                handshake.handler().handshakeFuture().addListener(done -> {
                                    if (done.isSuccess()) {
                                        check(context, handshake);
                                    } else {
                                        fail(context, done.cause());
                                    }
                                });
                                context.pipeline().addFirst(handshake.handler());
                            }
                        },
                        context.executor());
    }

    private void check(ChannelHandlerContext context, ClientTls.Handshake handshake) {
        try {
            handshake.check().run();
        } catch (SQLException | RuntimeException refusal) {
            fail(context, refusal);
        }
        proceed(context);
    }

    private void proceed(ChannelHandlerContext context) {
        if (end()) {
            requireNonNull(held).removeAndWriteAll();
            context.flush();
            context.pipeline().remove(this);
        }
    }

    private void fail(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CompletionException) {
            fail(context, requireNonNull(cause.getCause()));
        } else if (cause instanceof SQLException refusal) {
            fail(context, refusal.getSQLState(), String.valueOf(refusal.getMessage()));
        } else {
            fail(
                    context,
                    CONNECTION_FAILURE,
                    "SSL error: " + (cause.getMessage() == null ? cause : cause.getMessage()));
        }
    }

    private void fail(ChannelHandlerContext context, String sqlState, String text) {
        if (end()) {
            dropHeld();
            context.fireChannelRead(Messages.error("FATAL", sqlState, text));
            context.fireChannelReadComplete();
            // Later, so that a handshake that has just failed still sends its alert.
            context.executor().execute(context::close);
        }
    }

    /** Tells whether it was still under way. */
    private boolean end() {
        boolean underWay = state != State.OVER;
        state = State.OVER;
        if (timer != null) {
            timer.cancel(false);
        }
        return underWay;
    }

    private void dropHeld() {
        requireNonNull(held).removeAndFailAll(new ClosedChannelException());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            fail(context, "08001", "The server closed the connection before SSL was set up.");
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // After a failure, the client has its error, which a reset could overtake.
        if (state != State.OVER) {
            context.fireExceptionCaught(cause);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end();
        dropHeld();
        context.fireChannelInactive();
    }
}
