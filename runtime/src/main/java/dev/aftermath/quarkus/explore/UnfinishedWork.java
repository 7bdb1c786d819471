package dev.aftermath.quarkus.explore;

import dev.aftermath.history.Actor;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The tasks that actors have handed to executors, and that haven't ended. Those of event loops are left out: they are the clients' own. */
final class UnfinishedWork {

    private final ApplicationCode code;
    private final Map<Future<?>, Actor> futures = new ConcurrentHashMap<>();
    private final Map<Runnable, Actor> queued = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Thread, Actor> threads = new ConcurrentHashMap<>();

    UnfinishedWork(ApplicationCode code) {
        this.code = code;
    }

    void submitted(Object task, Actor actor) {
        boolean periodic = task instanceof RunnableScheduledFuture<?> timer && timer.isPeriodic();
        if (task instanceof Future<?> future && !periodic && !(task instanceof io.netty.util.concurrent.Future<?>)) {
            futures.put(future, actor);
        } else if (task instanceof Runnable plain
                && !(task instanceof Future<?>)
                && actor.inApplication()
                && !Context.isOnEventLoopThread()) {
            queued.put(plain, actor);
        }
    }

    /** Nothing tells when a task that is no future ends, so its thread is looked at. */
    void started(Object task, @Nullable Actor actor) {
        if (actor == null) {
            threads.remove(Thread.currentThread());
        } else if (!(task instanceof Future<?>) && !Context.isOnEventLoopThread()) {
            threads.put(Thread.currentThread(), actor);
        }
        if (task instanceof Runnable plain) {
            queued.remove(plain);
        }
    }

    boolean isLeft(String trialId, Duration within) {
        futures.keySet().removeIf(Future::isDone);
        return List.copyOf(queued.values()).stream()
                        .anyMatch(actor -> actor.trialId().equals(trialId))
                || futures.entrySet().stream()
                        .anyMatch(task -> task.getValue().trialId().equals(trialId) && isDue(task.getKey(), within))
                || threads.entrySet().stream()
                        .anyMatch(thread ->
                                thread.getValue().trialId().equals(trialId) && code.isOnStackOf(thread.getKey()));
    }

    private static boolean isDue(Future<?> task, Duration within) {
        return !(task instanceof Delayed timer) || timer.getDelay(TimeUnit.NANOSECONDS) <= within.toNanos();
    }

    void clear() {
        futures.clear();
        queued.clear();
        threads.clear();
    }
}
