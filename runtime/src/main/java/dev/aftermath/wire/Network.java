package dev.aftermath.wire;

import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.impl.VertxBuilder;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.impl.VertxThread;
import io.vertx.core.spi.VertxThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The event loops of proxies and sandboxes. They are not the application's, so that a blocked application can't stall
 * them. They start in the background, beside the application's own start.
 */
public final class Network implements AutoCloseable {

    public static final String LOOPBACK = "127.0.0.1";

    private static final Duration RESET_ECHO = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final CompletableFuture<VertxInternal> vertx =
            CompletableFuture.supplyAsync(Network::start, task -> new Thread(task, "aftermath-start").start());

    private volatile long quietUntil = System.nanoTime();

    private static VertxInternal start() {
        return (VertxInternal) new VertxBuilder(new VertxOptions()
                        .setEventLoopPoolSize(
                                Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2)))
                        .setUseDaemonThread(true)
                        .setFileSystemOptions(new FileSystemOptions()
                                .setFileCachingEnabled(false)
                                .setClassPathResolvingEnabled(false)))
                .threadFactory(new VertxThreadFactory() {
                    @Override
                    public VertxThread newVertxThread(
                            Runnable task, String name, boolean worker, long limit, TimeUnit unit) {
                        return new VertxThread(task, name.replace("vert.x", "aftermath"), worker, limit, unit);
                    }
                })
                .init()
                .vertx();
    }

    public VertxInternal vertx() {
        return vertx.join();
    }

    public EventLoopGroup loops() {
        return vertx().getEventLoopGroup();
    }

    void resettingOnPurpose() {
        quietUntil = System.nanoTime() + RESET_ECHO.toNanos();
    }

    /** Whether a fault has just reset a connection, so that a peer's complaint about a reset is no news. */
    public boolean justResetOnPurpose() {
        return System.nanoTime() - quietUntil < 0;
    }

    /** Runs a task once the loops exist, without waiting for them. */
    CompletableFuture<Void> whenStarted(Consumer<EventLoopGroup> task) {
        return vertx.thenAccept(started -> task.accept(started.getEventLoopGroup()));
    }

    /** Waits until every loop has polled its sockets once more: what was pending is accepted, and what was closed is gone. */
    public void settle() {
        await(polled(loops()));
    }

    /** Completes when each of these loops has polled its sockets once more. */
    public static CompletableFuture<Void> polled(EventLoopGroup loops) {
        List<CompletableFuture<?>> all = new ArrayList<>();
        for (EventExecutor loop : loops) {
            CompletableFuture<Void> polled = new CompletableFuture<>();
            // Netty takes scheduled tasks only at the start of a round, which comes after a select.
            loop.execute(() -> loop.schedule(() -> polled.complete(null), 0, TimeUnit.NANOSECONDS));
            all.add(polled);
        }
        return CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new));
    }

    static void await(CompletionStage<?> work) {
        work.toCompletableFuture()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        await(vertx().close().toCompletionStage());
    }
}
