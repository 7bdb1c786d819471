package dev.aftermath.trial;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.history.Actor;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The application's timers at one moment, as one trial sees them. */
final class PendingTimers {
    private final List<Timer> timers = ApplicationTime.timers();
    private final String trialId;
    private final Instant lastProgress;
    private final Instant now;

    PendingTimers(ArmedPlan trial, Instant now) {
        trialId = trial.trialId();
        lastProgress = trial.lastProgress();
        this.now = now;
    }

    /** Whether the trial has set a delay that ends within the horizon. */
    boolean hasOwnDelay(Horizon horizon) {
        return timers.stream().anyMatch(timer -> isOwn(timer) && isPlainDelay(timer) && isBefore(timer, horizon.own()));
    }

    boolean hasTimeOut(Horizon horizon) {
        return timers.stream().anyMatch(timer -> mayEndAHold(timer) && isBefore(timer, horizon.own()));
    }

    /** Whether any timer but a time-out lies within the horizon. */
    boolean hasAny(Horizon horizon) {
        return timers.stream()
                .filter(timer -> timer.kind() != Timer.Kind.TIME_OUT)
                .anyMatch(timer -> isBefore(timer, isOwn(timer) ? horizon.own() : horizon.others()));
    }

    boolean hasDelayOfAJob() {
        return timers.stream().anyMatch(timer -> Actor.JOB.equals(timer.actor()) && isPlainDelay(timer));
    }

    /** Those that the trial's actors and the jobs have set, and that haven't been fired. */
    List<Timer> delays() {
        return timers.stream()
                .filter(timer ->
                        (isOwn(timer) || Actor.JOB.equals(timer.actor())) && isPlainDelay(timer) && !timer.isWaking())
                .toList();
    }

    List<Timer> periodic() {
        return timers.stream()
                .filter(timer -> timer.kind() == Timer.Kind.PERIODIC)
                .toList();
    }

    boolean isAnyWaking() {
        return timers.stream().anyMatch(Timer::isWaking);
    }

    Set<Thread> asleep() {
        return timers.stream()
                .filter(timer -> !timer.isWaking())
                .map(Timer::sleeper)
                .filter(Objects::nonNull)
                .collect(toSet());
    }

    Timer earliest() {
        return Collections.min(timers, Comparator.comparing(Timer::left));
    }

    /** How far the clock may jump. It stops at each timer of the trial and each time-out, and may be late for the others. */
    Duration nextJump(Horizon horizon) {
        Duration furthest = Duration.between(now, Times.max(horizon.own(), horizon.others()));
        Duration stride = now.isBefore(horizon.others()) ? Duration.between(horizon.quietSince(), now) : furthest;
        return timers.stream()
                .map(timer -> isOwn(timer) || timer.kind() == Timer.Kind.TIME_OUT
                        ? timer.left()
                        : Times.max(timer.left(), stride))
                .reduce(furthest, Times::min);
    }

    /** Whether firing it may make the application give up on a call. */
    boolean mayEndAHold(Timer timer) {
        return !isPlainDelay(timer)
                && (isOwn(timer) || (Actor.JOB.equals(timer.actor()) && timer.kind() == Timer.Kind.TIME_OUT));
    }

    private boolean isOwn(Timer timer) {
        Actor actor = timer.actor();
        return actor != null && actor.trialId().equals(trialId);
    }

    /** A timer that was set before a call may be that call's time-out, however it was written. */
    private boolean isPlainDelay(Timer timer) {
        return timer.kind() == Timer.Kind.DELAY
                && (timer.sleeper() != null || now.minus(timer.age()).isAfter(lastProgress));
    }

    private boolean isBefore(Timer timer, Instant limit) {
        return now.isBefore(limit) && !now.plus(timer.left()).isAfter(limit);
    }
}
