package dev.aftermath.trial;

import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs the test's code on another thread, so that code which never returns is a finding and not a hung build. */
public final class Watchdog implements AutoCloseable {
    /** The test's code. */
    public interface Task {
        void run() throws Exception;
    }

    private static final class Run extends FutureTask<Boolean> {
        Run(Callable<Boolean> task) {
            super(task);
        }
    }

    private final Duration deadline;
    private final TimeLimit limit;

    private final List<CountDownLatch> overdue = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "aftermath-trial");
        thread.setDaemon(true);
        return thread;
    });

    Watchdog(Duration deadline, TimeLimit limit) {
        this.limit = limit;
        this.deadline = deadline;
    }

    /** Whether a task that goes to an executor is a watchdog's, and so none of the application's. */
    public static boolean isOwn(Object task) {
        return task instanceof Run;
    }

    /** Tells how it broke, if it did. The subject starts a sentence, as "The operation" does. This thread runs {@code meanwhile} again and again, as often as that says. */
    Optional<TrialEvent.Broke> run(String subject, Task task, Supplier<Duration> meanwhile) {
        limit.enforce();
        CountDownLatch ended = new CountDownLatch(1);
        Run running = new Run(() -> {
            try {
                task.run();
                return true;
            } finally {
                ended.countDown();
            }
        });
        threads.execute(running);
        try {
            long start = System.nanoTime();
            while (!ended.await(meanwhile.get().toNanos(), TimeUnit.NANOSECONDS)
                    && System.nanoTime() - start < deadline.toNanos()) {
                limit.enforce();
            }
            running.get(ended.getCount() == 0 ? deadline.toNanos() : 0, TimeUnit.NANOSECONDS);
            return Optional.empty();
        } catch (ExecutionException thrown) {
            String what = Secrets.url(String.valueOf(thrown.getCause())).strip().replaceAll("\\s+", " ");
            return Optional.of(new TrialEvent.Broke(
                    subject, subject + " threw " + what + (what.endsWith(".") ? "" : "."), thrown.getCause()));
        } catch (TimeoutException late) {
            running.cancel(true);
            overdue.add(ended);
            return Optional.of(new TrialEvent.Broke(
                    subject, subject + " didn't return within the deadline of " + deadline.toMillis() + " ms.", null));
        } catch (InterruptedException interrupt) {
            throw interrupted();
        }
    }

    /** Gives overdue code, which is interrupted and meets no fault any more, another deadline to get out of the next trial's way. */
    void awaitOverdue() {
        limit.enforce();
        try {
            for (CountDownLatch ended : overdue) {
                ended.await(deadline.toNanos(), TimeUnit.NANOSECONDS);
            }
            overdue.clear();
        } catch (InterruptedException interrupt) {
            throw interrupted();
        }
    }

    /** {@code Thread.sleep} would round up to a millisecond. */
    static void pause(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        do {
            if (Thread.interrupted()) {
                throw interrupted();
            }
            LockSupport.parkNanos(end - System.nanoTime());
        } while (end - System.nanoTime() > 0);
    }

    private static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("It was stopped before every plan was tried.");
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
