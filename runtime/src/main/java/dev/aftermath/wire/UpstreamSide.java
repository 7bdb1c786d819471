package dev.aftermath.wire;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.net.ConnectException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The upstream side of a connection. It is dialled when first needed, so a made-up reply needs no upstream. */
final class UpstreamSide {

    private final ProxyConnection connection;
    private final Dialer dialer;
    private @Nullable Attempt current;
    private int attempts;

    UpstreamSide(ProxyConnection connection, Dialer dialer) {
        this.connection = connection;
        this.dialer = dialer;
    }

    boolean leadsTo(@Nullable Route route) {
        return current == null || Objects.equals(current.route, route);
    }

    int attempts() {
        return attempts;
    }

    void dial() {
        if (current != null || connection.closed().isDone()) {
            return;
        }
        Attempt attempt = new Attempt(connection.route());
        current = attempt;
        attempts++;
        CompletionStage<Channel> dialled = attempt.route == null
                ? CompletableFuture.failedStage(new ConnectException("The target has no address"))
                : dialer.dial(connection.client().eventLoop(), attempt.route, attempt);
        dialled.whenComplete((channel, failure) -> {
            if (failure != null) {
                attempt.failed(failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure);
            } else {
                attempt.connected(channel);
            }
        });
    }

    void drop(Consumer<Channel> ending) {
        if (current != null) {
            current.retire();
            if (current.channel != null) {
                ending.accept(current.channel);
            }
            current = null;
            connection.up.sink(null);
            connection.down.source(null);
        }
    }

    /** Passes the client's FIN on. With no upstream to answer it, the connection closes. */
    void endOutput(Runnable then) {
        if (current == null) {
            connection.closeInTurn();
        } else {
            connection.up.write(Unpooled.EMPTY_BUFFER);
            Attempt attempt = current;
            connection.up.then(() -> Sockets.endOutput(requireNonNull(attempt.channel), then));
        }
    }

    private final class Attempt extends ChannelEnd {

        private final @Nullable Route route;
        private @Nullable Channel channel;

        Attempt(@Nullable Route route) {
            this.route = route;
        }

        void connected(Channel opened) {
            if (current != this) {
                opened.close();
                return;
            }
            channel = opened;
            connection.proxy().upstreamReached();
            connection.framer().upstreamOpened(opened);
            connection.up.sink(opened);
            connection.down.source(opened);
            connection.wake();
        }

        void failed(Throwable cause) {
            retire();
            if (current == this) {
                connection.proxy().upstreamFailed(cause);
                // The reset that follows is the proxy's own way to tell the client.
                connection.proxy().network().resettingOnPurpose();
                connection.upstreamEnded(false);
                connection.wake();
            }
        }

        @Override
        void read(Object message) {
            connection.noticeTraffic();
            connection.framer().fromUpstream(message);
            connection.down.regulate();
        }

        @Override
        void wake() {
            connection.wake();
        }

        @Override
        void end(boolean clean) {
            if (channel != null) {
                connection.upstreamEnded(clean);
            }
        }
    }
}
