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

/** A link's connection to the upstream. It is dialled when first needed, so a made-up reply needs no upstream. */
final class UpstreamSide {

    private final ProxyConnection link;
    private final Dialer dialer;
    private @Nullable Attempt current;
    private int attempts;

    UpstreamSide(ProxyConnection link, Dialer dialer) {
        this.link = link;
        this.dialer = dialer;
    }

    boolean leadsTo(@Nullable Route route) {
        return current == null || Objects.equals(current.route, route);
    }

    int attempts() {
        return attempts;
    }

    void dial() {
        if (current != null || link.closed().isDone()) {
            return;
        }
        Attempt attempt = new Attempt(link.route());
        current = attempt;
        attempts++;
        CompletionStage<Channel> dialled = attempt.route == null
                ? CompletableFuture.failedStage(new ConnectException("The target has no address"))
                : dialer.dial(link.client().eventLoop(), attempt.route, attempt);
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
            link.up.sink(null);
            link.down.source(null);
        }
    }

    /** Passes the client's FIN on. With no upstream to answer it, the link closes. */
    void endOutput(Runnable then) {
        if (current == null) {
            link.closeInTurn();
        } else {
            link.up.write(Unpooled.EMPTY_BUFFER);
            Attempt attempt = current;
            link.up.then(() -> Sockets.endOutput(requireNonNull(attempt.channel), then));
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
            link.proxy().upstreamReached();
            link.up.sink(opened);
            link.down.source(opened);
            link.wake();
        }

        void failed(Throwable cause) {
            retire();
            if (current == this) {
                link.proxy().upstreamFailed(cause);
                // The reset that follows is the proxy's own way to tell the client.
                link.proxy().network().resettingOnPurpose();
                link.upstreamEnded(false);
                link.wake();
            }
        }

        @Override
        void read(Object message) {
            link.noticeTraffic();
            link.framer().fromUpstream(message);
            link.down.regulate();
        }

        @Override
        void wake() {
            link.wake();
        }

        @Override
        void end(boolean clean) {
            if (channel != null) {
                link.upstreamEnded(clean);
            }
        }
    }
}
