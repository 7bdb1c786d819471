package dev.aftermath.quarkus.explore;

import dev.aftermath.history.Actor;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.internals.SchedulerTriggers;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Clocks;
import dev.aftermath.trial.Activity;
import dev.aftermath.trial.Watchdog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** The threads, event loops and scheduler of the application in this JVM, for one exploration. */
final class QuarkusActivity implements Activity, AutoCloseable {
    // A loop that takes longer is blocked, or the machine is too busy to tell.
    private static final Duration LONGEST_DRAIN = Duration.ofMillis(100);

    private final ActorTracker actors;
    private final UnfinishedWork work;
    private final List<Supplier<CompletableFuture<Void>>> drains;
    private final SchedulerTriggers triggers = new SchedulerTriggers();
    private final Runnable stopListening = Probe.TRIGGER.listen((trigger, lastRun) -> triggers.add(trigger));
    private Duration wanted = Duration.ZERO;
    private boolean pinned;

    /** {@code drains} each empty a group of event loops, in the order in which a call and its reply pass them. */
    QuarkusActivity(ActorTracker actors, List<Supplier<CompletableFuture<Void>>> drains) {
        this.drains = drains;
        this.actors = actors;
        work = actors.work();
        ApplicationTime.follow(actors);
    }

    @Override
    public boolean isComputing(boolean readingToo) {
        return work.isComputing(readingToo);
    }

    @Override
    public boolean isWorking(String trialId, Set<Thread> asleep) {
        return work.isRunning(trialId, asleep);
    }

    @Override
    public Set<Thread> threads() {
        return work.threads(
                actor -> actor.inApplication() && !actor.equals(ActorTracker.NO_CALLER) && !actor.equals(Actor.DEAD));
    }

    @Override
    public Set<Thread> threadsOfTheTestToo() {
        return work.threads(any -> true);
    }

    @Override
    public void forgetWork() {
        work.clear();
    }

    @Override
    public boolean drainEventLoops() {
        long before = actors.events();
        return drains.stream().allMatch(this::endsInTime) && actors.events() == before;
    }

    private boolean endsInTime(Supplier<CompletableFuture<Void>> drain) {
        CountDownLatch drained = new CountDownLatch(1);
        actors.unfollowed(drain).thenRun(drained::countDown);
        return Watchdog.endsWithin(drained, LONGEST_DRAIN);
    }

    @Override
    public synchronized void setDateAhead(Duration time) {
        Duration moved = time.minus(wanted);
        wanted = time;
        ApplicationTime.setAhead(pinned ? Duration.ZERO : time);
        if (moved.isNegative()) {
            triggers.noneAfter(Clocks.instant());
        } else if (pinned) {
            triggers.age(moved);
        }
    }

    @Override
    public synchronized void pinDate() {
        pinned = true;
        ApplicationTime.setAhead(Duration.ZERO);
        triggers.noneAfter(Instant.now());
    }

    @Override
    public void ageJobs(Duration time) {
        triggers.age(time);
    }

    @Override
    public void close() {
        ApplicationTime.follow(null);
        stopListening.run();
        triggers.noneAfter(Instant.now());
    }
}
