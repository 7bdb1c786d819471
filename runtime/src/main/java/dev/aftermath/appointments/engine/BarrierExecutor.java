package dev.aftermath.appointments.engine;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs a service barrier's tokens on another thread, while the stepping thread waits for a reply.
 *
 * <p>A worker may hold a lock across its call, and then a delivery can't end until the reply has come. So the reply is let go
 * early once the delivery waits for a lock of the stepping thread's, or after two seconds for the waits that the JVM can't trace.
 */
final class BarrierExecutor implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final long LOOK_EVERY_MILLIS = 10;

    private final Thread stepping = Thread.currentThread();
    private final UnaryOperator<Runnable> inContext;
    // Both start their thread on first use, and most replays never get that far.
    private final ExecutorService actor = Executors.newSingleThreadExecutor(this::thread);
    private final ExecutorService watcher = Executors.newSingleThreadExecutor(this::thread);
    private volatile @Nullable Thread acting;
    private volatile CompletableFuture<Void> all = CompletableFuture.completedFuture(null);

    BarrierExecutor(UnaryOperator<Runnable> inContext) {
        this.inContext = inContext;
    }

    private Thread thread(Runnable task) {
        Thread thread = new Thread(task, "aftermath-barrier");
        thread.setDaemon(true);
        thread.setContextClassLoader(stepping.getContextClassLoader());
        return thread;
    }

    /** Starts the tokens. The result completes once they have fired or are stuck, and {@code beforeReply} has run. */
    synchronized CompletableFuture<Void> play(Runnable tokens, Runnable beforeReply) {
        CompletableFuture<Void> fired = CompletableFuture.runAsync(
                () -> {
                    acting = Thread.currentThread();
                    inContext.apply(tokens).run();
                },
                actor);
        CompletableFuture<Void> release = CompletableFuture.runAsync(
                () -> {
                    awaitDoneOrStuck(fired);
                    beforeReply.run();
                },
                watcher);
        all = CompletableFuture.allOf(all, fired, release);
        return release.exceptionally(reportedByAwait -> null);
    }

    private void awaitDoneOrStuck(CompletableFuture<Void> fired) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        do {
            fired.exceptionally(reportedByAwait -> null)
                    .completeOnTimeout(null, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        } while (!fired.isDone() && !waitsForSteppingThread() && System.nanoTime() - deadline < 0);
    }

    private boolean waitsForSteppingThread() {
        Thread thread = acting;
        if (thread == null || thread.getState() == Thread.State.RUNNABLE) {
            return false;
        }
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId());
        return info != null && info.getLockOwnerId() == stepping.getId();
    }

    /** Waits for all that was started, and throws what it threw. */
    void await() {
        try {
            all.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        actor.shutdownNow();
        watcher.shutdownNow();
    }
}
