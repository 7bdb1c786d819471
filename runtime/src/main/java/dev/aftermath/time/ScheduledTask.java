package dev.aftermath.time;

import static java.util.Objects.requireNonNull;

import dev.aftermath.history.Actor;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A task on a scheduled executor, which can also be run early. It keeps its own state, since the futures of some executors,
 * Quarkus's among them, can only be cancelled.
 */
public final class ScheduledTask<V> extends FutureTask<V> implements ScheduledFuture<V> {
    private final ScheduledExecutorService executor;
    private volatile @Nullable Future<?> real;
    private volatile @Nullable Timer timer;

    private ScheduledTask(ScheduledExecutorService executor, Callable<V> task) {
        super(task);
        this.executor = executor;
    }

    public static <V> ScheduledFuture<V> once(
            Timer.Kind kind, ScheduledExecutorService executor, Callable<V> task, long delay, TimeUnit unit) {
        ScheduledTask<V> future = new ScheduledTask<>(executor, task);
        AtomicBoolean started = new AtomicBoolean();
        Actor actor = ApplicationTime.actor();
        Runnable run = () -> {
            Timer.carryOn(actor);
            started.set(true);
            future.run();
        };
        future.real = executor.schedule(run, delay, unit);
        // Quarkus's executor gives a task the Vert.x context from which it was scheduled, and leaves one from an event
        // loop on that loop, where it takes no delay of less than a millisecond.
        Context context = Vertx.currentContext();
        boolean onLoop = Context.isOnEventLoopThread();
        Runnable now = () -> {
            future.cancelReal();
            if (onLoop) {
                future.real = executor.schedule(run, 1, TimeUnit.MILLISECONDS);
            } else {
                executor.execute(run);
            }
        };
        future.timer = Timer.set(
                kind,
                unit.toNanos(delay),
                () -> !started.get() && future.isPending(),
                context == null ? now : () -> context.runOnContext(nothing -> now.run()));
        return future;
    }

    /** {@code start} has the executor repeat what it is given. */
    static ScheduledFuture<?> repeated(
            ScheduledExecutorService executor,
            Runnable task,
            long firstNanos,
            long periodNanos,
            Function<Runnable, Future<?>> start) {
        ScheduledTask<?> future = new ScheduledTask<>(executor, Executors.callable(task));
        PeriodicTask periodic = new PeriodicTask(
                () -> {
                    if (!future.runAndReset()) {
                        future.cancelReal();
                    }
                },
                periodNanos);
        future.real = start.apply(periodic::tick);
        future.timer = periodic.setTimer(firstNanos, future::isPending, executor, () -> future.cancel(false));
        return future;
    }

    /** A managed executor may refuse to say whether it is shut down. */
    private boolean isPending() {
        return !isDone() && !(executor instanceof ThreadPoolExecutor pool && pool.isShutdown());
    }

    private void cancelReal() {
        Optional.ofNullable(real).ifPresent(scheduled -> scheduled.cancel(false));
    }

    @Override
    public boolean cancel(boolean interrupt) {
        cancelReal();
        return super.cancel(interrupt);
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(requireNonNull(timer).left());
    }

    @Override
    public int compareTo(Delayed other) {
        return other.equals(this)
                ? 0
                : Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
