package dev.aftermath.trial;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Check;
import dev.aftermath.check.Result;
import dev.aftermath.check.ReusedKeys;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.effect.Origin;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Learns the baseline. The first run only warms the application, and shows what work follows the claim. The next two are
 * the measure.
 */
final class FaultFreeRuns {

    private static final int MAX_RUNS_TO_AGREE = 3;
    private static final Duration SHORTEST_IDLE_WATCH = Duration.ofMillis(200);
    // Most consumers have begun by then. A later one only makes the exploration start over.
    private static final Duration COLD_CONSUMER = Duration.ofMillis(150);
    private static final String MAKE_IT_REPEATABLE =
            " Use trial.id() for what must be unique, and restore the rest in beforeEach(...) or given(...).";

    /** There is no baseline, for the reason in this result. */
    static final class Failed extends Exception {
        final transient TrialResult result;

        Failed(TrialResult result) {
            super(null, null, false, false);
            this.result = result;
        }
    }

    private final TrialEnvironment environment;
    private final TrialSettings settings;
    private final Check<Trace, Violation> standalone;
    private List<String> madeOnlyOnce = List.of();
    private Duration usualRealTime = Duration.ZERO;

    FaultFreeRuns(TrialEnvironment environment, Check<Trace, Violation> standalone) {
        this.environment = environment;
        this.standalone = standalone;
        settings = environment.settings();
    }

    Baseline learn() throws Failed {
        environment.application().consumers().awaitJoining();
        Trace cold = watched();
        List<Trace> runs = twoLike(cold);
        Set<String> followUps = followUps(cold, runs.get(0), runs.get(1));
        if (!followUps.isEmpty()) {
            environment.followUps(followUps);
            runs = twoLike(watched());
        }
        Baseline baseline = new Baseline(runs, settings.rules());
        for (int more = 0;
                more < MAX_RUNS_TO_AGREE && !baseline.unsteadyPlaces().isEmpty();
                more++) {
            runs = List.of(runs.get(1), like(runs.get(1), false));
            baseline = new Baseline(runs, settings.rules());
        }
        requireEvidence(cold, runs.get(1));
        return baseline;
    }

    /** Enough real time for the work of a run like the last of them. The waits that were skipped don't count. */
    Duration realTimeToAllow() {
        return Times.min(usualRealTime.multipliedBy(2).plus(SkippingSettling.LULL), settings.realWait());
    }

    List<String> madeOnlyOnce() {
        return madeOnlyOnce;
    }

    private void requireEvidence(Trace cold, Trace warm) throws Failed {
        Set<String> usual = warm.attempts().stream().map(Attempt::statement).collect(toSet());
        madeOnlyOnce = cold.attempts().stream()
                .map(Attempt::statement)
                .filter(statement -> !usual.contains(statement))
                .distinct()
                .toList();
        Optional<String> once = warm.changes().isEmpty()
                ? new Baseline(List.of(cold), settings.rules()).neglectedIn(warm)
                : Optional.empty();
        if (once.isPresent()) {
            throw failed(
                    warm,
                    "The fault-free run had an effect on " + once.get()
                            + " only the first time, so a missing effect can't be judged." + MAKE_IT_REPEATABLE);
        }
        if (usual.isEmpty()) {
            throw failed(
                    warm,
                    "The fault-free run made no call through a proxy, so there is nothing to fault."
                            + (madeOnlyOnce.isEmpty()
                                    ? " If the calls come after the claim, claim PENDING or set settleWithin(...)."
                                    : " Only the very first did: clear the cache in beforeEach(...)."));
        }
        Optional<String> idle = warm.attempts().stream()
                .filter(call -> warm.changes().isEmpty()
                        && call.write()
                        && call.semantics().meansToChange(call.call()))
                .map(call -> call.name().operation())
                .findFirst();
        if (idle.isPresent()
                && standalone.check(warm).unknowns().isEmpty()
                && !settings.rules().allowed().has(idle.get())) {
            throw failed(
                    warm,
                    "The fault-free run sent " + idle.get() + " and changed nothing, so a pass would show nothing."
                            + " Make what it works on in given(...). If it is meant so, add allowing("
                            + new TextNode(idle.get()) + ").");
        }
    }

    /** Waits for any work that may follow. */
    private Trace watched() throws Failed {
        Trace trace = run(waiting(
                sofar -> sofar.accepted(),
                this::timeToWatch,
                sofar -> sofar.isPending() && !sofar.callsInBackground()));
        if (!trace.accepted()) {
            throw failed(
                    trace,
                    "The fault-free run failed: it claimed " + trace.claim().orElseThrow()
                            + ". Exploring starts from a happy path, so make that work first.");
        }
        return trace;
    }

    /** How long a run waits in real time for work that may follow its claim. */
    private Duration timeToWatch(Trace trace) {
        if (!trace.accepted()) {
            return Duration.ZERO;
        }
        if (settings.alwaysWatch() || (trace.isPending() && !trace.callsUnforeseen())) {
            return settings.realWait();
        }
        if (trace.callsUnforeseen()) {
            environment.storeWatch().begin(true);
            return Times.min(settings.realWait(), COLD_CONSUMER);
        }
        if (!trace.changes().stream()
                .allMatch(change -> change.effect().origin().is(Origin.Trait.REMOTE))) {
            environment.storeWatch().begin(false);
            return Times.min(settings.realWait(), SkippingSettling.LULL);
        }
        return Duration.ZERO;
    }

    /** Sits out what is left of the watch, where the trials took less time. */
    void finishWatch() {
        Duration left = environment.storeWatch().left();
        if (!left.isZero()) {
            environment.idleFor(left);
        }
        environment.storeWatch().requireQuiet();
    }

    private List<Trace> twoLike(Trace first) throws Failed {
        Trace second = like(first, !first.isPending());
        return List.of(second, like(second, false));
    }

    /**
     * Waits for the work of an earlier run, which may have beaten the claim there by chance. What a {@code cold} run did
     * before its claim may have only warmed a cache, and is not waited for.
     */
    private Trace like(Trace earlier, boolean cold) throws Failed {
        Map<String, Long> later = work(earlier, cold);
        Map<String, Long> all = work(earlier, false);
        Duration limit = earlier.callsUnforeseen() ? settings.realWait() : timeToWatch(earlier);
        Predicate<Trace> lacking = sofar -> {
            Map<String, Long> done = work(sofar, false);
            return sofar.accepted()
                    && later.keySet().stream()
                            .anyMatch(item -> done.getOrDefault(item, 0L) < all.getOrDefault(item, 0L));
        };
        long start = System.nanoTime();
        Trace trace = run(waiting(lacking, sofar -> limit, Trace::isPending));
        usualRealTime = Duration.ofNanos(System.nanoTime() - start);
        if (!trace.claim().equals(earlier.claim())) {
            Result<Violation> keys =
                    new ReusedKeys(earlier.attempts(), settings.rules().allowed()).check(trace);
            throw new Failed(TrialResult.stopping(
                    trace,
                    standalone.check(trace).and(keys.filter(settings.rules()::reports)),
                    workedOnlyOnce(otherClaim(trace, earlier))));
        }
        return trace;
    }

    static String workedOnlyOnce(String outcome) {
        return "The fault-free run worked only once. " + outcome + MAKE_IT_REPEATABLE;
    }

    static String otherClaim(Trace trace, Trace usual) {
        return trace.claim()
                .map(claim ->
                        "It claimed " + claim + " instead of " + usual.claim().orElseThrow() + ".")
                .orElseGet(() -> trace.events(TrialEvent.Broke.class).get(0).message());
    }

    /** Counts a run's writes and changes, or only those that its caller didn't wait for. A poller's many writes count once. */
    private static Map<String, Long> work(Trace trace, boolean onlyLater) {
        return Stream.of(
                        trace.attempts().stream()
                                .filter(call -> call.write() && !(onlyLater && call.awaited()))
                                .map(Attempt::statement),
                        trace.changes().stream()
                                .filter(change -> !(onlyLater && change.awaited()))
                                .map(change -> change.effect().kind() + " "
                                        + change.effect().resource()),
                        unclaimed(trace).stream().map(statement -> "unclaimed " + statement))
                .flatMap(items -> items)
                .collect(groupingBy(item -> item, counting()));
    }

    private static Set<String> unclaimed(Trace trace) {
        return trace.events(TrialEvent.Unclaimed.class).stream()
                .map(TrialEvent.Unclaimed::statement)
                .collect(toSet());
    }

    /** The unclaimed writes that came in each run, less those that come anyway. A poller's would come again after the same gap. */
    private Set<String> followUps(Trace first, Trace second, Trace third) {
        Set<String> candidates = new HashSet<>(unclaimed(first));
        candidates.retainAll(unclaimed(second));
        candidates.retainAll(unclaimed(third));
        Duration gap = candidates.stream()
                .map(statement -> Duration.between(
                        Collections.max(times(second, statement)), Collections.min(times(third, statement))))
                .reduce(Duration.ZERO, Times::max);
        if (!candidates.isEmpty()) {
            Duration watch = gap.multipliedBy(3).plus(SHORTEST_IDLE_WATCH);
            Set<String> wanted = Set.copyOf(candidates);
            boolean byJobs = third.events(TrialEvent.Unclaimed.class).stream().allMatch(TrialEvent.Unclaimed::byJob);
            candidates.removeAll(unclaimed(environment.idle(waiting(
                    idle -> !unclaimed(idle).containsAll(wanted),
                    idle -> byJobs ? Duration.ZERO : watch,
                    idle -> false))));
        }
        return candidates;
    }

    private static List<Instant> times(Trace trace, String statement) {
        return trace.events(TrialEvent.Unclaimed.class).stream()
                .filter(write -> write.statement().equals(statement))
                .map(write -> write.call().startedAt())
                .toList();
    }

    private Patience waiting(Predicate<Trace> expectsMore, Function<Trace, Duration> real, Predicate<Trace> ages) {
        return Patience.waiting(settings.settleWithin(), expectsMore, real, ages);
    }

    private Trace run(Patience patience) throws Failed {
        environment.setUp();
        LiveTrial trial = environment.run(Plan.NO_FAULTS, patience);
        if (environment.application().refusal().isEmpty()) {
            trial.check(trial.trace().claim());
        }
        Optional<String> refusal = environment.application().refusal();
        if (refusal.isPresent()) {
            throw new Failed(TrialResult.stopping(trial.trace(), Result.pass(), refusal.get()));
        }
        Trace trace = trial.trace();
        Optional<TrialEvent.Broke> broken =
                trace.events(TrialEvent.Broke.class).stream().findFirst();
        if (broken.isPresent()) {
            throw failed(trace, "The fault-free run failed. " + broken.get().message());
        }
        if (trace.claimOf(Party.WEBHOOK).filter(claim -> !claim.isAccepted()).isPresent()) {
            throw failed(
                    trace,
                    "The fault-free run failed: a webhook claimed "
                            + trace.claimOf(Party.WEBHOOK).get() + " each time that it came. Make that work first.");
        }
        return trace;
    }

    private Failed failed(Trace trace, String why) {
        return new Failed(TrialResult.stopping(trace, standalone.check(trace), why));
    }
}
