package dev.aftermath.trial;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/**
 * Waits on the application's own clock, and skips ahead wherever it can. What no timer of ours stands for, such as a broker's
 * delivery, is waited for in real time.
 */
final class SkippingSettling implements Settling {
    /** Background work often follows one call with the next, so a lull this short is not yet its end. */
    static final Duration LULL = Duration.ofMillis(50);

    private static final Duration LOOK_EVERY = Duration.ofMillis(1);
    static final Duration LOOK_AT_WORK_EVERY = LOOK_EVERY.dividedBy(5);
    private static final Duration LONGEST_WAIT_IN_A_RUN = Duration.ofDays(1);
    private static final int MAX_TURNS = 3;
    private static final int STEPS_AT_ONCE = 100;

    private final TrialEnvironment environment;
    private final SkippingClock clock;
    private final TrialSettings settings;
    private final ArmedPlan plan;
    private final Patience patience;
    private final LiveTrial trial;

    SkippingSettling(TrialEnvironment environment, LiveTrial trial, Patience patience) {
        this.environment = environment;
        this.trial = trial;
        this.patience = patience;
        clock = environment.skipping();
        plan = trial.planner();
        settings = environment.settings();
    }

    @Override
    public Duration meanwhile() {
        Instant now = clock.now();
        Horizon horizon = new Horizon(now.plus(LONGEST_WAIT_IN_A_RUN), now, plan.lastProgress());
        Step step = Step.TAKEN;
        for (int steps = 0; step == Step.TAKEN && steps < STEPS_AT_ONCE; steps++) {
            step = clock.step(horizon);
        }
        return plan.mayHold() ? LOOK_AT_WORK_EVERY : LOOK_EVERY;
    }

    @Override
    public void await(Duration atMost) {
        Wait wait = new Wait(atMost);
        Duration longest =
                Times.max(settings.realWait(), ServerClocks.LONGEST_WAIT).plus(settings.deadline());
        while (wait.goesOn() && clock.realTimeSince(wait.start).compareTo(longest) < 0) {
            if (trial.takeDueStep()) {
                // A restart can take seconds, and the time to settle counts from its end.
                wait = new Wait(atMost);
            } else {
                pauseAfter(wait.step, wait.lastStep);
            }
        }
    }

    @Override
    public void pause(Duration real, Duration ofTheApplication) {
        Instant start = clock.now();
        Instant end = start.plus(ofTheApplication);
        Step step = Step.TAKEN;
        while ((step != Step.NONE || clock.realTimeSince(start).compareTo(real) < 0)
                && clock.realTimeSince(start).compareTo(settings.deadline().plus(real)) < 0) {
            step = clock.step(new Horizon(end, end, start));
            trial.takeDueStep();
            pauseAfter(step, clock.now());
        }
        clock.passTo(end);
    }

    /** The longer nothing has happened, the less often it looks. */
    private void pauseAfter(Step step, Instant lastStep) {
        if (step == Step.NONE) {
            clock.sitOut(Times.max(LOOK_EVERY, clock.realTimeSince(lastStep).dividedBy(100)));
        } else {
            clock.giveWay(step == Step.TAKEN ? Duration.ZERO : LOOK_AT_WORK_EVERY);
        }
    }

    @Override
    public Duration realTimeSince(Instant time) {
        return clock.realTimeSince(time);
    }

    /**
     * One wait for work. The clock first runs through the watch. Then each job gets a turn with the date unchanged, which
     * shows a slow relay and lets nothing expire. Only then does it run on.
     */
    private final class Wait {
        private final Instant start = clock.now();
        private final Duration atMost;
        private final Map<Trace, Duration> judged = new WeakHashMap<>();
        private final Set<Long> turnedAt = new HashSet<>();
        private Instant lastStep = start;
        private Step step = Step.NONE;

        Wait(Duration atMost) {
            this.atMost = atMost;
        }

        boolean goesOn() {
            // Read first: a call that ends after the trace was made would be missed by both.
            boolean working = environment.hasWorkLeft() || plan.awaitsAnAnswer();
            Trace trace = trial.trace();
            boolean refused = environment.application().refusal().isPresent();
            Duration owed =
                    refused || trial.owesAWebhook() ? Duration.ZERO : judged.computeIfAbsent(trace, patience::of);
            Instant calm = Settling.calmSince(trace, start);
            Instant heard = lastUnforeseenCall(trace);
            boolean inLull = !refused && patience.expectsUnforeseenWork(trace) && isWithin(heard, LULL);

            step = refused ? Step.NONE : step(trace, inLull ? Duration.ZERO : owed, Times.max(calm, heard));
            if (step != Step.NONE) {

                lastStep = clock.now();
                return true;
            }
            if (!owed.isZero()
                    && patience.letsRecordsAge(trace)
                    && environment.serverClocks().mayRelease(trace)
                    && isWithin(calm, Times.max(settings.realWait(), ServerClocks.LONGEST_WAIT))) {
                clock.sitOut(LULL);
                if (clock.isIdle()) {
                    clock.turnJobs();
                }
                return true;
            }
            Duration owedInRealTime = Times.min(Times.min(owed, atMost), patience.inRealTime(trace));
            boolean jobsMayWork = lastStep.isAfter(start) || trace.callsInBackground();
            return isWithin(Times.max(calm, lastStep), settings.realWait())
                    && (working
                            || inLull
                            || (!owedInRealTime.isZero() && isWithin(calm, owedInRealTime))
                            || (jobsMayWork && !clock.isIdle()));
        }

        private Step step(Trace trace, Duration owed, Instant from) {
            Instant quietSince = trace.changes().stream()
                    .flatMap(change -> Stream.ofNullable(change.cause()))
                    .map(CallRecord::startedAt)
                    .reduce(from, Times::max);
            Instant watched = Times.min(quietSince.plus(settings.watch()), from.plus(atMost));
            boolean turned = !clock.hasJobsToTurn()
                    || owed.compareTo(settings.watch()) <= 0
                    || turnedAt.size() == MAX_TURNS
                    || turnedAt.contains(progressIn(trace));
            Instant due = from.plus(Times.min(owed, atMost));
            Instant others =
                    owed.isZero() ? start : turned && patience.letsRecordsAge(trace) ? due : Times.min(watched, due);
            Step next = clock.step(new Horizon(Times.max(watched, others), others, quietSince));
            if (next != Step.NONE || turned) {
                return next;
            }
            if (!clock.isIdle()) {
                return Step.NOT_YET;
            }
            turnedAt.add(progressIn(trace));
            clock.turnJobs();
            return Step.TAKEN;
        }

        /** A turn is worth another if it has changed something, or if a fault has spoilt it. */
        private static long progressIn(Trace trace) {
            return trace.changes().size()
                    + trace.attempts().stream()
                            .filter(call -> call.fault() != null)
                            .count();
        }

        /** When a job runs, its end is known. Nothing tells when any other background work will make its next call. */
        private Instant lastUnforeseenCall(Trace trace) {
            return trace.attempts().stream()
                    .filter(call -> !call.isForeseen())
                    .map(Attempt::end)
                    .reduce(start, Times::max);
        }

        private boolean isWithin(Instant since, Duration real) {
            return clock.realTimeSince(since).compareTo(real) < 0;
        }
    }
}
