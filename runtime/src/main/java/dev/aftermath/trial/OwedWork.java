package dev.aftermath.trial;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Change;
import dev.aftermath.check.Check;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.effect.RecordChange;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for what the baseline says is still to come, for the repair of a violation, and for a retry that could do harm. */
final class OwedWork {

    private final TrialSettings settings;
    private final Supplier<Duration> realTimeToAllow;
    private final Set<List<Object>> neverRetried = new HashSet<>();

    private Duration longestByJobs = Duration.ZERO;

    /** {@code realTimeToAllow} is enough for the work of a fault-free run. */
    OwedWork(TrialSettings settings, Supplier<Duration> realTimeToAllow) {
        this.settings = settings;
        this.realTimeToAllow = realTimeToAllow;
    }

    /** What is {@code reported} already is waited for only as long as the work usually takes. */
    Patience under(Plan plan, Baseline baseline, Check<Trace, Violation> claims, Set<Signature> reported) {
        return new ForOneTrial(plan, baseline, claims, reported);
    }

    private final class ForOneTrial implements Patience {
        private final Plan plan;
        private final Baseline baseline;
        private final Check<Trace, Violation> claims;
        private final Set<Signature> reported;
        private final boolean usuallyInBackground;
        private final boolean usuallyByJobs;

        ForOneTrial(Plan plan, Baseline baseline, Check<Trace, Violation> claims, Set<Signature> reported) {
            this.plan = plan;
            this.baseline = baseline;
            this.claims = claims;
            this.reported = reported;
            usuallyInBackground = baseline.worksInBackground();
            usuallyByJobs = baseline.runs().stream().allMatch(run -> run.callsInBackground() && !run.callsUnforeseen());
        }

        @Override
        public Duration of(Trace trace) {
            if (mayBeRepaired(trace) || mayBeRetried(trace, any -> true)) {
                return settings.settleWithin();
            }
            boolean unfinished = !repairable(trace).isEmpty()
                    || plan.unstruckIn(trace).stream()
                            .anyMatch(step -> step.place().isPresent())
                    || owesWrites(trace);
            if (!worksInBackground(trace) || !unfinished) {
                return Duration.ZERO;
            }
            return Times.min(usualTime(baseline, longestByJobs), settings.settleWithin());
        }

        private List<Signature> repairable(Trace trace) {
            boolean mayGoOn = worksInBackground(trace) || plan.crashes();
            return claims.check(trace).violations().stream()
                    .filter(violation -> violation.kind() == Kind.FALSE_FAILURE
                            || violation.kind() == Kind.RACE_ANOMALY
                            || (mayGoOn && violation.kind() != Kind.DUPLICATE_EFFECT))
                    .map(Signature::of)
                    .toList();
        }

        private boolean mayBeRepaired(Trace trace) {
            return repairable(trace).stream().anyMatch(owed -> owed.kind() != Kind.FALSE_SUCCESS && !isReported(owed));
        }

        private boolean mayBeRetried(Trace trace, Predicate<Attempt> counted) {
            return !neverRetried.containsAll(openFailures(trace, counted));
        }

        private boolean owesWrites(Trace trace) {
            return trace.accepted() && lacksWrites(trace, baseline, timesSetOff(trace));
        }

        /** A record that has come twice sets a consumer's work off twice, and the second time may be the one that does harm. */
        private long timesSetOff(Trace trace) {
            if (!trace.callsUnforeseen()) {
                return 1;
            }
            Trace usual = baseline.runs().get(0);
            Set<String> causes = laterChangesIn(
                            usual,
                            change -> usual.attempts().stream()
                                    .anyMatch(call -> call.isUnforeseen() && call.sent() > change.sent()))
                    .keySet();
            Map<String, Long> made = laterChangesIn(trace, any -> true);
            return laterChangesIn(usual, any -> true).entrySet().stream()
                    .filter(place -> causes.contains(place.getKey()))
                    .mapToLong(place -> made.getOrDefault(place.getKey(), 0L) / place.getValue())
                    .reduce(plan.has(Plan.AfterClaim.REDELIVERS) ? 2 : 1, Math::max);
        }

        private boolean isReported(Signature owed) {
            return reported.contains(plan.race().isPresent() ? new Signature(Kind.RACE_ANOMALY, owed.subject()) : owed);
        }

        @Override
        public Duration inRealTime(Trace trace) {
            boolean nothingFailed =
                    (plan.race().isPresent() || plan.crashes()) && plan.size() == 1 && !worksInBackground(trace);
            if (worksByJobs(trace) || nothingFailed) {
                return Duration.ZERO;
            }
            // A job's retry hangs on a timer.
            return mayBeRepaired(trace) || owesWrites(trace) || mayBeRetried(trace, Attempt::isUnforeseen)
                    ? settings.realWait()
                    : realTimeToAllow.get();
        }

        @Override
        public boolean letsRecordsAge(Trace trace) {
            return true;
        }

        @Override
        public boolean expectsUnforeseenWork(Trace trace) {
            return plan.size() > 0 && worksInBackground(trace) && !worksByJobs(trace);
        }

        private boolean worksByJobs(Trace trace) {
            return usuallyByJobs && !trace.callsUnforeseen();
        }

        private boolean worksInBackground(Trace trace) {
            return usuallyInBackground || trace.isPending() || trace.callsInBackground();
        }

        @Override
        public List<RecordChange> leasesHeldIn(Trace trace) {
            return baseline.leasesHeldIn(trace);
        }

        @Override
        public Duration forAnAnswer() {
            boolean pointless = settings.rules().ignored().contains(Kind.UNRESOLVED_OUTCOME)
                    || reported.stream()
                            .anyMatch(known ->
                                    known.kind() == Kind.UNRESOLVED_OUTCOME || known.kind() == Kind.NO_RECOVERY);
            return pointless ? Duration.ZERO : settings.settleWithin();
        }

        @Override
        public void settled(Trace trace) {
            neverRetried.addAll(openFailures(trace, any -> true));
            if (plan.size() == 0 && worksByJobs(trace)) {
                // A job's turn may have been near in the baseline's runs.
                longestByJobs = Times.max(longestByJobs, lengthOf(trace));
            }
        }
    }

    /** The failures of background work that no later call has made good. One that was waited for in vain once needs no wait again. */
    private static Collection<List<Object>> openFailures(Trace trace, Predicate<Attempt> counted) {
        Map<String, List<Object>> open = new HashMap<>();
        for (Attempt attempt : trace.attempts()) {
            if (attempt.failed() && !attempt.awaited() && counted.test(attempt)) {
                open.put(
                        attempt.statement(),
                        List.of(attempt.statement(), String.valueOf(attempt.fault()), attempt.tries()));
            } else {
                open.remove(attempt.statement());
            }
        }
        return open.values();
    }

    /** What the test allows to differ is still the trial's work, and must not spill into the next. */
    static boolean lacksWrites(Trace trace, Baseline baseline, long requests) {
        Map<String, Long> made = writesIn(trace);
        return writesIn(baseline.runs().get(0)).entrySet().stream()
                .anyMatch(usual -> made.getOrDefault(usual.getKey(), 0L) < requests * usual.getValue());
    }

    private static Map<String, Long> writesIn(Trace trace) {
        return trace.attempts().stream().filter(Attempt::write).collect(groupingBy(Attempt::statement, counting()));
    }

    private static Map<String, Long> laterChangesIn(Trace trace, Predicate<Change> counted) {
        return trace.changes().stream()
                .filter(change -> !change.awaited() && counted.test(change))
                .collect(groupingBy(
                        change ->
                                change.effect().target() + " " + change.effect().resource(),
                        counting()));
    }

    private static Duration lengthOf(Trace run) {
        List<Attempt> calls = run.attempts();
        return calls.isEmpty()
                ? Duration.ZERO
                : Duration.between(
                        calls.get(0).call().startedAt(),
                        calls.get(calls.size() - 1).call().startedAt());
    }

    /** How long to allow for the work of a run like these, or like one that took {@code atLeast}. */
    private static Duration usualTime(Baseline baseline, Duration atLeast) {
        return baseline.runs().stream()
                .map(OwedWork::lengthOf)
                .reduce(atLeast, Times::max)
                .multipliedBy(2)
                .plus(SkippingSettling.LULL);
    }
}
