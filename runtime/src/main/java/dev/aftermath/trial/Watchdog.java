package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.history.TrialEvent;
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
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Runs the test's code on another thread, so that code which never returns is a finding and not a hung build. */
public final class Watchdog implements AutoCloseable {

    /** The test's code. */
    public interface Task {
        void run() throws Exception;
    }

    private static final class Own extends FutureTask<Boolean> {
        Own(Callable<Boolean> task) {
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
        return task instanceof Own;
    }

    /** The subject starts a sentence, as "The operation" does. */
    Running start(String subject, Task task) {
        limit.enforce();
        return new Running(subject, task);
    }

    /** A task that has been started. */
    final class Running {

        private final String subject;
        private final long start = System.nanoTime();
        private final CountDownLatch ended = new CountDownLatch(1);
        private final Own future;

        private Running(String subject, Task task) {
            this.subject = subject;
            future = new Own(() -> {
                try {
                    task.run();
                    return true;
                } finally {
                    ended.countDown();
                }
            });
            threads.execute(future);
        }

        boolean isDone() {
            return ended.getCount() == 0;
        }

        /** Until it ends, its deadline passes or it {@code isOver} anyway, this thread runs {@code meanwhile} as often as that says. */
        void await(BooleanSupplier isOver, Supplier<Duration> meanwhile) {
            while (!isOver.getAsBoolean()
                    && !endsWithin(ended, meanwhile.get())
                    && System.nanoTime() - start < deadline.toNanos()) {
                limit.enforce();
            }
        }

        /** Interrupts it, unless it ends by itself within this time. */
        void stopAfter(Duration time) {
            if (!endsWithin(ended, time)) {
                future.cancel(true);
            }
        }

        /** Tells how it broke, if it did. It is interrupted if it hasn't ended. */
        Optional<TrialEvent.Broke> outcome() {
            try {
                future.get(isDone() ? deadline.toNanos() : 0, TimeUnit.NANOSECONDS);
                return Optional.empty();
            } catch (ExecutionException thrown) {
                return Optional.of(TrialEvent.Broke.by(subject, requireNonNull(thrown.getCause())));
            } catch (TimeoutException late) {
                future.cancel(true);
                overdue.add(ended);
                return Optional.of(new TrialEvent.Broke(
                        subject,
                        subject + " didn't return within the deadline of " + deadline.toMillis() + " ms.",
                        null));
            } catch (InterruptedException interrupt) {
                throw interrupted();
            }
        }
    }

    /** Gives overdue code, which is interrupted and meets no fault any more, another deadline to get out of the next trial's way. */
    void awaitOverdue() {
        limit.enforce();
        overdue.forEach(ended -> endsWithin(ended, deadline));
        overdue.clear();
    }

    public static boolean endsWithin(CountDownLatch ended, Duration time) {
        try {
            return ended.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupt) {
            throw interrupted();
        }
    }

    /** {@code Thread.sleep} would round up to a millisecond. */
    public static void pause(Duration time) {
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
