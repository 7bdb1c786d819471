package dev.aftermath.time;

import dev.aftermath.history.Actor;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands in for the application's sleeps, and for the tasks that it schedules with the JDK. */
public final class Waits {
    private static final String SERVICE = "java.util.concurrent.ScheduledExecutorService.";
    private static final String POOL = "java.util.concurrent.ScheduledThreadPoolExecutor.";

    private Waits() {}

    @Replaces("java.lang.Thread.sleep")
    public static void sleep(long millis) throws InterruptedException {
        if (millis <= 0) {
            Thread.sleep(millis);
        } else {
            sleep(TimeUnit.MILLISECONDS, millis);
        }
    }

    @Replaces("java.lang.Thread.sleep")
    public static void sleep(Duration time) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(time));
    }

    @Replaces("java.util.concurrent.TimeUnit.sleep")
    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        if (time <= 0) {
            return;
        }
        endAnOldLife();
        CountDownLatch woken = new CountDownLatch(1);
        Timer timer = Timer.sleeping(unit.toNanos(time), woken::countDown);
        try {
            if (woken.await(time, unit)) {
                Timer.carryOn(timer.actor());
            }
        } finally {
            timer.cancel();
        }
        endAnOldLife();
    }

    private static void endAnOldLife() {
        if (Actor.DEAD.equals(ApplicationTime.actor())) {
            throw new OldLife();
        }
    }

    @Replaces({SERVICE + "schedule", POOL + "schedule"})
    public static ScheduledFuture<?> schedule(
            ScheduledExecutorService executor, Runnable task, long delay, TimeUnit unit) {
        return ScheduledTask.once(Timer.Kind.DELAY, executor, Executors.callable(task), delay, unit);
    }

    @Replaces({SERVICE + "schedule", POOL + "schedule"})
    public static <V> ScheduledFuture<V> schedule(
            ScheduledExecutorService executor, Callable<V> task, long delay, TimeUnit unit) {
        return ScheduledTask.once(Timer.Kind.DELAY, executor, task, delay, unit);
    }

    @Replaces({SERVICE + "scheduleAtFixedRate", POOL + "scheduleAtFixedRate"})
    public static ScheduledFuture<?> atFixedRate(
            ScheduledExecutorService executor, Runnable task, long first, long period, TimeUnit unit) {
        return ScheduledTask.repeated(
                executor,
                task,
                unit.toNanos(first),
                unit.toNanos(period),
                tick -> executor.scheduleAtFixedRate(tick, first, period, unit));
    }

    @Replaces({SERVICE + "scheduleWithFixedDelay", POOL + "scheduleWithFixedDelay"})
    public static ScheduledFuture<?> withFixedDelay(
            ScheduledExecutorService executor, Runnable task, long first, long delay, TimeUnit unit) {
        return ScheduledTask.repeated(
                executor,
                task,
                unit.toNanos(first),
                unit.toNanos(delay),
                tick -> executor.scheduleWithFixedDelay(tick, first, delay, unit));
    }

    @Replaces("java.util.concurrent.CompletableFuture.delayedExecutor")
    public static Executor delayed(long delay, TimeUnit unit) {
        return delayed(delay, unit, CompletableFuture.delayedExecutor(0, unit));
    }

    @Replaces("java.util.concurrent.CompletableFuture.delayedExecutor")
    @SuppressWarnings("FutureReturnValueIgnored") // The JDK's own drops a refusal too.
    public static Executor delayed(long delay, TimeUnit unit, Executor executor) {
        return task -> {
            AtomicBoolean started = new AtomicBoolean();
            CompletableFuture<Boolean> due = new CompletableFuture<>();
            Timer timer =
                    Timer.set(Timer.Kind.DELAY, unit.toNanos(delay), () -> !started.get(), () -> due.complete(true));
            due.thenRun(() -> executor.execute(() -> {
                Timer.carryOn(timer.actor());
                started.set(true);
                task.run();
            }));
            due.completeOnTimeout(true, delay, unit);
        };
    }

    @Replaces("java.util.concurrent.CompletableFuture.orTimeout")
    public static <T> CompletableFuture<T> orTimeout(CompletableFuture<T> future, long time, TimeUnit unit) {
        if (ApplicationTime.actor() != null) {
            Timer.set(Timer.Kind.TIME_OUT, unit.toNanos(time), () -> !future.isDone(), () -> future.orTimeout(0, unit));
        }
        return future.orTimeout(time, unit);
    }
}
