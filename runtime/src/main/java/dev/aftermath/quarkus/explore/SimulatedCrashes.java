package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Planner;
import dev.aftermath.fault.Strikes;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.target.Redeliveries;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Timer;
import dev.aftermath.trial.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Ends the life of the application in this JVM, and starts another. Threads can't be killed, so the old life is cut off from
 * every store, and hurried to its end. Only then do its beans make way for new ones.
 */
final class SimulatedCrashes {

    private static final Duration LOOK_EVERY = Duration.ofMillis(1).dividedBy(4);
    // By then a thread that still waits is not waiting for a call that has failed.
    private static final Duration UNTIL_AN_INTERRUPT = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final Targets targets;
    private final Cleanups cleanups;
    private final ApplicationCode code;
    private final ActorTracker actors;
    private final ApplicationBeans beans;
    private final Redeliveries consumers;
    private Set<Thread> ownThreads = Set.of();
    private String trialId = "";
    private volatile boolean dead;

    SimulatedCrashes(
            Targets targets,
            Cleanups cleanups,
            ApplicationCode code,
            ActorTracker actors,
            ApplicationBeans beans,
            Redeliveries consumers) {
        this.targets = targets;
        this.cleanups = cleanups;
        this.code = code;
        this.actors = actors;
        this.beans = beans;
        this.consumers = consumers;
        beans.rememberSettings();
    }

    /** Fails each call of an old life, and shows the planner all others. */
    Planner guarding(Planner planner) {
        return (injector, call, arrival) -> {
            CallSemantics semantics = targets.semantics(call.target());
            if ((!dead && !Actor.DEAD.equals(actors.at(arrival.clientPort())))
                    || semantics.role(call) == CallSemantics.Role.HOUSEKEEPING) {
                return planner.decide(injector, call, arrival);
            }
            Fault refusal = Fault.parse(call.head().commit().scope().isEmpty() ? "resets" : semantics.refusal());
            return new Decision(injector.reserve(refusal, "crashed"), refusal.action());
        };
    }

    void kill(String trial) {
        dead = true;
        trialId = trial;
        consumers.die();
        ownThreads = code.threadsInMainSources();
        actors.kill(trial, ownThreads);
        ApplicationTime.stopPeriodicTasksOf(code::isFromMainSources);
    }

    void unwind() {
        UnfinishedWork work = actors.work();
        long start = System.nanoTime();
        boolean interrupted = false;
        while (hurryDelays()
                || work.isRunning(trialId, Set.of())
                || work.isRunning(Actor.DEAD.trialId(), Set.of())
                || !oldJobs().isEmpty()
                || isAnyRunnable(ownThreads)) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(LONGEST_WAIT) > 0) {
                breakTransactions();
                break;
            }
            if (!interrupted && waited.compareTo(UNTIL_AN_INTERRUPT) > 0) {
                interrupted = true;
                interruptWaiting(work.threads(
                        actor -> actor.equals(Actor.DEAD) || actor.trialId().equals(trialId)));
                interruptWaiting(oldJobs());
            }
            Watchdog.pause(LOOK_EVERY);
        }
        work.clear();
    }

    /** The threads on which a job of the old life still runs. It may hold a connection that the new life needs. */
    private Set<Thread> oldJobs() {
        return actors.work().threads(Actor.JOB::equals).stream()
                .filter(thread -> actors.isDead(null, thread))
                .collect(toSet());
    }

    /** Tells whether the old life had any. */
    private boolean hurryDelays() {
        List<Timer> delays = ApplicationTime.timers().stream()
                .filter(timer -> timer.kind() == Timer.Kind.DELAY && actors.isDead(timer.actor(), timer.sleeper()))
                .toList();
        delays.stream().filter(timer -> !timer.isWaking()).forEach(Timer::fire);
        return !delays.isEmpty();
    }

    private boolean isAnyRunnable(Set<Thread> threads) {
        return threads.stream()
                .anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE
                        && actors.isDead(null, thread)
                        && code.runsMainSources(thread));
    }

    /** An interrupt would close a channel that a running thread uses, such as an embedded database's file. */
    private static void interruptWaiting(Set<Thread> threads) {
        threads.stream()
                .filter(thread -> thread.getState() != Thread.State.RUNNABLE)
                .forEach(Thread::interrupt);
    }

    /** What hasn't unwound may hold a transaction open. */
    private void breakTransactions() {
        targets.recorder().history().calls().stream()
                .filter(call -> call.head().commit().pending())
                .map(CallRecord::target)
                .distinct()
                .flatMap(name -> targets.named(name).stream())
                .forEach(target -> target.apply(Fault.parse("drops-connections"), new Strikes())
                        .end());
        cleanups.flushPools();
    }

    void restart() {
        try {
            // Once before, for a shutdown that joins them, and once after, for those that look at a flag.
            interruptLingering();
            beans.stop();
            interruptLingering();
            cleanups.clearMemory();
        } finally {
            dead = false;
        }
        try {
            beans.start();
        } finally {
            consumers.revive();
        }
        long start = System.nanoTime();
        while (actors.work().isBusy(ActorTracker.NO_CALLER) && System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
            Watchdog.pause(LOOK_EVERY);
        }
    }

    private void interruptLingering() {
        interruptWaiting(ownThreads.stream()
                .filter(thread -> actors.isDead(null, thread) && code.runsMainSources(thread))
                .collect(toSet()));
    }
}
