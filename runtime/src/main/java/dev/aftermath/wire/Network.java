package dev.aftermath.wire;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.file.FileSystemOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * The event loops of proxies and sandboxes. They are not the application's, so that a blocked application can't stall
 * them. They start in the background, beside the application's own start.
 */
public final class Network implements AutoCloseable {

    public static final String LOOPBACK = "127.0.0.1";
    public static final String WORKERS = "aftermath-worker";

    private static final Duration RESET_ECHO = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final CompletableFuture<Vertx> vertx =
            CompletableFuture.supplyAsync(Network::start, task -> new Thread(task, "aftermath-start").start());
    private final CompletableFuture<WorkerExecutor> workers =
            vertx.thenApply(started -> started.createSharedWorkerExecutor(WORKERS));

    private final AtomicLong accepted = new AtomicLong();
    private volatile long quietUntil = System.nanoTime();
    private volatile IntPredicate strangers = port -> false;

    private static Vertx start() {
        Vertx started = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(
                        Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2)))
                .setUseDaemonThread(true)
                .setFileSystemOptions(
                        new FileSystemOptions().setFileCachingEnabled(false).setClassPathResolvingEnabled(false)));
        // So that a thread dump tells them from the application's.
        for (EventExecutor loop : loopsOf(started)) {
            loop.execute(() -> {
                Thread thread = Thread.currentThread();
                thread.setName(thread.getName().replace("vert.x", "aftermath"));
            });
        }
        return started;
    }

    @SuppressWarnings("deprecation") // It is public in all of Vert.x 4, and nothing else there gives the loops.
    public static EventLoopGroup loopsOf(Vertx vertx) {
        return vertx.nettyEventLoopGroup();
    }

    public Vertx vertx() {
        return vertx.join();
    }

    public EventLoopGroup loops() {
        return loopsOf(vertx());
    }

    /** Runs work that may block, such as reading a key store or looking up a name. */
    public <T> CompletionStage<T> offLoop(Callable<T> work) {
        return workers.join().executeBlocking(work, false).toCompletionStage();
    }

    /** Tells the proxies from which local ports no actor has sent, until the result is run. */
    public Runnable knowStrangers(IntPredicate ports) {
        strangers = ports;
        return () -> strangers = port -> false;
    }

    boolean isStranger(int clientPort) {
        return strangers.test(clientPort);
    }

    void resettingOnPurpose() {
        quietUntil = System.nanoTime() + RESET_ECHO.toNanos();
    }

    /** Whether this is one of its event loops or workers. */
    public static boolean isOwnThread() {
        String name = Thread.currentThread().getName();
        return name.startsWith("aftermath-eventloop") || name.startsWith(WORKERS);
    }

    /** Whether a fault has just reset a connection, so that a peer's complaint about a reset is no news. */
    public boolean justResetOnPurpose() {
        return System.nanoTime() - quietUntil < 0;
    }

    /** Runs a task once the loops exist, without waiting for them. */
    CompletableFuture<Void> whenStarted(Consumer<EventLoopGroup> task) {
        return vertx.thenAccept(started -> task.accept(loopsOf(started)));
    }

    /** Waits until what was sent to these loops has been read, what was pending is accepted, and what was closed is gone. */
    public void settle() {
        await(settled());
    }

    /** Completes when {@link #settle} would return. A connection is accepted in one round, and read only in the next. */
    public CompletableFuture<Void> settled() {
        long before = accepted.get();
        return polled(loops())
                .thenCompose(
                        first -> accepted.get() == before ? CompletableFuture.completedFuture(null) : polled(loops()));
    }

    /** Goes into the pipeline of a listening socket. */
    ChannelHandler acceptCounter() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object connection) {
                context.fireChannelRead(connection);
                accepted.incrementAndGet();
            }
        };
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
