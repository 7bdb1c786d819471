package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.history.Actor;
import io.vertx.core.Context;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks that actors have handed to other threads, and that haven't ended. */
final class UnfinishedWork {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** {@code byLibrary} is for a task that a client may have handed on for its own sake, from an event loop. */
    private record Queued(Actor actor, boolean byLibrary) {}

    private final ApplicationCode code;
    private final Map<Object, Actor> futures = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Runnable, Queued> queued = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Set<Thread> runningFutures = ConcurrentHashMap.newKeySet();
    private final Map<Thread, Actor> threads = new ConcurrentHashMap<>();

    UnfinishedWork(ApplicationCode code) {
        this.code = code;
    }

    void submitted(Object task, Actor actor) {
        boolean periodic = task instanceof RunnableScheduledFuture<?> timer && timer.isPeriodic();
        if (task instanceof Future<?> future && !periodic && !(task instanceof io.netty.util.concurrent.Future<?>)) {
            futures.put(future, actor);
        } else if (task instanceof Runnable plain && !(task instanceof Future<?>) && actor.inApplication()) {
            queued.put(plain, new Queued(actor, Context.isOnEventLoopThread()));
        }
    }

    void started(Object task, @Nullable Actor actor) {
        runs(actor);
        // Not every future says that it is done once it has run: the stages of a CompletableFuture don't.
        if (futures.containsKey(task)) {
            runningFutures.add(Thread.currentThread());
            futures.remove(task);
        } else if (task instanceof Runnable plain) {
            queued.remove(plain);
        }
    }

    /** This thread works for that actor now, or for none. An event loop is asked when its state matters. */
    void runs(@Nullable Actor actor) {
        if (actor == null) {
            threads.remove(Thread.currentThread());
            runningFutures.remove(Thread.currentThread());
        } else if (!Context.isOnEventLoopThread()) {
            threads.put(Thread.currentThread(), actor);
        }
    }

    /** Whether the application's own code has work of this trial in hand, or will have within this time. */
    boolean isLeft(String trialId, Duration within) {
        Predicate<Actor> its = actor -> actor.trialId().equals(trialId);
        return waiting().anyMatch(task -> !task.byLibrary() && its.test(task.actor()))
                || hasFuture(its, within)
                || threadsOf(its).anyMatch(thread -> runningFutures.contains(thread) || code.isOnStackOf(thread));
    }

    boolean isRunning(String trialId, Set<Thread> asleep) {
        Predicate<Actor> its = actor -> actor.trialId().equals(trialId);

        return waiting().map(Queued::actor).anyMatch(its)
                || hasFuture(its, Duration.ZERO)
                || threadsOf(its).anyMatch(thread -> !asleep.contains(thread));
    }

    /** A thread that reads a socket counts as runnable, though it waits. */
    boolean isComputing(boolean readingToo) {
        Predicate<Actor> followed = actor -> !actor.equals(ActorTracker.NO_CALLER) && !actor.equals(Actor.DEAD);
        Predicate<Thread> runnable = thread -> thread.getState() == Thread.State.RUNNABLE;
        return (readingToo && threadsOf(followed.and(Actor::inApplication)).anyMatch(runnable))
                || threadsOf(followed)
                        .filter(runnable)
                        .anyMatch(thread -> !Optional.ofNullable(THREADS.getThreadInfo(thread.getId()))
                                .map(ThreadInfo::isInNative)
                                .orElse(false));
    }

    /** Whether a task of this actor's is queued or runnable. One that is parked may be a worker with nothing to do. */
    boolean isBusy(Actor actor) {
        return waiting().anyMatch(task -> task.actor().equals(actor))
                || hasFuture(actor::equals, Duration.ZERO)
                || threadsOf(actor::equals).anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
    }

    Set<Thread> threads(Predicate<Actor> its) {
        return threadsOf(its).collect(toSet());
    }

    private Stream<Queued> waiting() {
        return List.copyOf(queued.values()).stream();
    }

    private boolean hasFuture(Predicate<Actor> its, Duration within) {
        synchronized (futures) {
            futures.keySet().removeIf(task -> ((Future<?>) task).isDone());
            return futures.entrySet().stream()
                    .anyMatch(task -> its.test(task.getValue()) && isDue(task.getKey(), within));
        }
    }

    private Stream<Thread> threadsOf(Predicate<Actor> its) {
        return threads.entrySet().stream()
                .filter(thread -> its.test(thread.getValue()) && thread.getKey().isAlive())
                .map(Map.Entry::getKey);
    }

    private static boolean isDue(Object task, Duration within) {
        return !(task instanceof Delayed timer) || timer.getDelay(TimeUnit.NANOSECONDS) <= within.toNanos();
    }

    void clear() {
        futures.clear();
        queued.clear();
        threads.clear();
        runningFutures.clear();
    }
}
