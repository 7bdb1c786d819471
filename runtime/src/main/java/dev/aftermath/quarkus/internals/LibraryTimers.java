package dev.aftermath.quarkus.internals;

import dev.aftermath.history.Actor;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Replaces;
import dev.aftermath.time.ScheduledTask;
import dev.aftermath.time.Timer;
import dev.aftermath.time.VertxTimers;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Stands in for the timers of libraries. Other libraries use them too, so only those of an exploration's actors count. */
public final class LibraryTimers {
    private static final String SCHEDULE = "java.util.concurrent.ScheduledExecutorService.schedule";

    private LibraryTimers() {}

    private static ScheduledFuture<?> schedule(
            Timer.Kind kind, ScheduledExecutorService executor, Runnable task, long delay, TimeUnit unit) {
        return ApplicationTime.actor() == null
                ? executor.schedule(task, delay, unit)
                : ScheduledTask.once(kind, executor, Executors.callable(task), delay, unit);
    }

    public static final class Delays {
        private Delays() {}

        @Replaces(SCHEDULE)
        public static ScheduledFuture<?> schedule(
                ScheduledExecutorService executor, Runnable task, long delay, TimeUnit unit) {
            return LibraryTimers.schedule(Timer.Kind.DELAY, executor, task, delay, unit);
        }
    }

    public static final class TimeOuts {
        private TimeOuts() {}

        @Replaces(SCHEDULE)
        public static ScheduledFuture<?> schedule(
                ScheduledExecutorService executor, Runnable task, long delay, TimeUnit unit) {
            return LibraryTimers.schedule(Timer.Kind.TIME_OUT, executor, task, delay, unit);
        }

        @Replaces("io.vertx.core.impl.ContextInternal.setTimer")
        public static long setTimer(ContextInternal context, long millis, Handler<Long> handler) {
            Actor actor = ApplicationTime.actor();
            return actor == null
                    ? context.setTimer(millis, handler)
                    : VertxTimers.set(
                            Timer.Kind.TIME_OUT, context, millis, handler, fires -> context.setTimer(millis, fires));
        }

        @Replaces("io.vertx.core.impl.VertxInternal.cancelTimer")
        public static boolean cancelTimer(Vertx vertx, long number) {
            return VertxTimers.cancelTimer(vertx, number);
        }
    }
}
