package dev.aftermath.quarkus.overload;

import dev.aftermath.fault.Action;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.internals.QuarkusInternals;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.threads.EnhancedQueueExecutor;

/** A task that waits, on each of Quarkus's worker threads. */
final class ExhaustedWorkers extends Overload {
    static final String NAME = "worker-pool";

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Semaphore started = new Semaphore(0);
    private final Semaphore left = new Semaphore(0);
    private int submitted;

    ExhaustedWorkers() {
        super(
                Action.Overload.EXHAUSTS_WORKERS,
                NAME,
                "nothing asked for a worker thread while all were taken. Call a blocking endpoint after the fault is applied: one that runs on an event loop or a virtual thread needs no worker.");
    }

    @Override
    void begin(Runnable strike) throws InterruptedException {
        Executor executor = QuarkusInternals.workerPool();
        hold(() -> {
            ended.complete(null);
            left.tryAcquire(submitted, ExhaustedPool.PATIENCE_SECONDS, TimeUnit.SECONDS);
        });
        EnhancedQueueExecutor pool =
                (EnhancedQueueExecutor) askedBy(Probe.WORKER_POOL, () -> executor.execute(() -> {}));
        // With resistance, the pool would queue some of these tasks and keep threads to spare.
        float resistance = pool.getGrowthResistance();
        hold(() -> pool.setGrowthResistance(resistance));
        pool.setGrowthResistance(0);
        while (submitted < pool.getMaximumPoolSize()) {
            occupyOne(pool);
        }
        listen(Probe.WORKER_POOL, (asked, detail) -> {
            if (asked.equals(pool)) {
                strike.run();
            }
        });
    }

    private void occupyOne(EnhancedQueueExecutor pool) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(ExhaustedPool.PATIENCE_SECONDS);
        boolean accepted = offer(pool);
        // A pool with no room in its queue refuses a task until a thread is idle, and signals nothing when one is.
        while (!accepted && System.nanoTime() < deadline) {
            TimeUnit.MILLISECONDS.sleep(1);
            accepted = offer(pool);
        }
        if (!accepted || !started.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
            throw new IllegalStateException("some of its " + pool.getMaximumPoolSize() + " threads stayed busy for "
                    + ExhaustedPool.PATIENCE_SECONDS
                    + " s. Apply it before long tasks begin, and not from a worker thread.");
        }
    }

    private boolean offer(EnhancedQueueExecutor pool) {
        try {
            pool.execute(() -> {
                started.release();
                ended.join();
                left.release();
            });
            submitted++;
            return true;
        } catch (java.util.concurrent.RejectedExecutionException full) {
            return false;
        }
    }
}
