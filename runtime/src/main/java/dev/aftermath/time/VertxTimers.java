package dev.aftermath.time;

import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Stands in for the timers that the application sets with Vert.x. */
public final class VertxTimers {
    private record Id(Vertx vertx, long number) {}

    private static final Set<Id> PENDING = ConcurrentHashMap.newKeySet();

    private VertxTimers() {}

    @Replaces("io.vertx.core.Vertx.setTimer")
    public static long setTimer(Vertx vertx, long millis, Handler<Long> handler) {
        return set(
                Timer.Kind.DELAY, vertx.getOrCreateContext(), millis, handler, fires -> vertx.setTimer(millis, fires));
    }

    /** {@code real} sets the real timer, which fires on that context. */
    public static long set(
            Timer.Kind kind, Context context, long millis, Handler<Long> handler, ToLongFunction<Handler<Long>> real) {
        Vertx vertx = context.owner();
        AtomicBoolean fired = new AtomicBoolean();
        Handler<Long> fires = number -> {
            fired.set(true);
            PENDING.remove(new Id(vertx, number));
            handler.handle(number);
        };
        Id id = new Id(vertx, real.applyAsLong(fires));
        PENDING.add(id);
        if (fired.get()) {
            PENDING.remove(id);
        }
        Timer.set(kind, TimeUnit.MILLISECONDS.toNanos(millis), () -> PENDING.contains(id), () -> {
            if (cancelTimer(vertx, id.number())) {
                context.runOnContext(nothing -> handler.handle(id.number()));
            }
        });
        return id.number();
    }

    @Replaces("io.vertx.core.Vertx.setPeriodic")
    public static long setPeriodic(Vertx vertx, long millis, Handler<Long> handler) {
        return setPeriodic(vertx, millis, millis, handler);
    }

    @Replaces("io.vertx.core.Vertx.setPeriodic")
    public static long setPeriodic(Vertx vertx, long first, long millis, Handler<Long> handler) {
        AtomicLong number = new AtomicLong();
        PeriodicTask task = new PeriodicTask(() -> handler.handle(number.get()), TimeUnit.MILLISECONDS.toNanos(millis));
        Id id = new Id(vertx, vertx.setPeriodic(first, millis, given -> {
            number.set(given);
            task.tick();
        }));
        number.set(id.number());
        PENDING.add(id);
        Context context = vertx.getOrCreateContext();
        task.setTimer(
                TimeUnit.MILLISECONDS.toNanos(first),
                () -> PENDING.contains(id),
                run -> context.runOnContext(nothing -> run.run()),
                () -> cancelTimer(vertx, id.number()));
        return id.number();
    }

    @Replaces("io.vertx.core.Vertx.cancelTimer")
    public static boolean cancelTimer(Vertx vertx, long number) {
        PENDING.remove(new Id(vertx, number));
        return vertx.cancelTimer(number);
    }

    /** The same for Mutiny's variant of Vert.x, which an application may lack. */
    public static final class OfMutiny {
        private OfMutiny() {}

        @Replaces("io.vertx.mutiny.core.Vertx.setTimer")
        public static long setTimer(io.vertx.mutiny.core.Vertx vertx, long millis, Consumer<Long> handler) {
            return VertxTimers.setTimer(vertx.getDelegate(), millis, handler::accept);
        }

        @Replaces("io.vertx.mutiny.core.Vertx.setPeriodic")
        public static long setPeriodic(io.vertx.mutiny.core.Vertx vertx, long millis, Consumer<Long> handler) {
            return VertxTimers.setPeriodic(vertx.getDelegate(), millis, handler::accept);
        }

        @Replaces("io.vertx.mutiny.core.Vertx.cancelTimer")
        public static boolean cancelTimer(io.vertx.mutiny.core.Vertx vertx, long number) {
            return VertxTimers.cancelTimer(vertx.getDelegate(), number);
        }
    }
}
