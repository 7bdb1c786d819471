package dev.aftermath.quarkus.internals;

import dev.aftermath.history.Actor;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Replaces;
import dev.aftermath.time.Timer.Kind;
import io.smallrye.faulttolerance.core.timer.Timer;
import io.smallrye.faulttolerance.core.timer.TimerTask;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Stands in for the timer and the stopwatch of SmallRye Fault Tolerance. */
public final class FaultToleranceTimers {
    private static final String SCHEDULE = "io.smallrye.faulttolerance.core.timer.Timer.schedule";

    private FaultToleranceTimers() {}

    private static TimerTask schedule(Kind kind, Timer timer, long millis, Runnable task, @Nullable Executor executor) {
        Actor actor = ApplicationTime.actor();
        AtomicBoolean hurried = new AtomicBoolean();
        AtomicBoolean started = new AtomicBoolean();
        Runnable carried = () -> {
            dev.aftermath.time.Timer.carryOn(actor);
            started.set(true);
            task.run();
        };
        TimerTask real = timer.schedule(millis, carried, executor);
        dev.aftermath.time.Timer.set(
                kind,
                TimeUnit.MILLISECONDS.toNanos(millis),
                () -> !started.get() && (hurried.get() || !real.isDone()),
                () -> {
                    hurried.set(real.cancel());
                    if (hurried.get()) {
                        timer.schedule(0, carried, executor);
                    }
                });
        return real;
    }

    public static final class Delays {
        private Delays() {}

        @Replaces(SCHEDULE)
        public static TimerTask schedule(Timer timer, long millis, Runnable task, @Nullable Executor executor) {
            return FaultToleranceTimers.schedule(Kind.DELAY, timer, millis, task, executor);
        }

        @Replaces("java.lang.System.nanoTime")
        public static long nanoTime() {
            return ApplicationTime.stopwatchTime();
        }
    }

    public static final class TimeOuts {
        private TimeOuts() {}

        @Replaces(SCHEDULE)
        public static TimerTask schedule(Timer timer, long millis, Runnable task, @Nullable Executor executor) {
            return ApplicationTime.actor() == null
                    ? timer.schedule(millis, task, executor)
                    : FaultToleranceTimers.schedule(Kind.TIME_OUT, timer, millis, task, executor);
        }
    }
}
