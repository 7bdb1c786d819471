package dev.aftermath.quarkus.explore;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.history.History;
import dev.aftermath.search.Judge;
import dev.aftermath.search.Kind;
import dev.aftermath.search.Plan;
import dev.aftermath.search.Trace;
import dev.aftermath.search.TrialEvent;
import dev.aftermath.search.TrialRunner;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs an exploration's trials, each from a clean slate and each followed by a check that the application recovers. */
final class Trials implements TrialRunner, AutoCloseable {
    private final Stage stage;
    private final Options options;
    private final Explorer.Operation operation;
    private final History testsHistory;
    private final Pace pace;
    private final Watchdog watchdog;
    private boolean needsSetUpToRepeat;

    Trials(Stage stage, Options options, Explorer.Operation operation) {
        this.stage = stage;
        this.options = options;
        this.operation = operation;
        testsHistory = stage.recorder().history();
        pace = options.clock == null
                ? new Pace.Wall(testsHistory.time(), options.settleWithin.plus(options.deadline))
                : new Pace.Logical(options.clock);
        watchdog = new Watchdog(options.deadline);
    }

    @Override
    public Trace run(Plan plan, @Nullable Judge judge) {
        plan.steps().stream().filter(step -> !step.mishap().exhaustsPool()).forEach(stage::requirePossible);
        History history = History.whole(pace);
        LiveTrial trial = begin(plan, history, true);
        try (trial) {
            Optional<Claim> claim = trial.run(operation);
            for (int retries = 0;
                    retries < options.callerRetries && claim.equals(Optional.of(Claim.UNKNOWN));
                    retries++) {
                claim = trial.run(operation);
            }
            if (judge == null) {
                boolean pending = claim.equals(Optional.of(Claim.PENDING));
                Instant watched = pace.now().plus(options.watch);
                trial.settle(
                        sofar -> new Judge(sofar, options.rules()).worksInBackground(sofar),
                        sofar -> pending || pace.now().isBefore(watched));
            } else {
                trial.settle(judge);
            }
            trial.check();
        }
        Trace trace = trial.trace();
        Optional<String> unrecovered =
                judge == null ? learnToRepeat(trace) : plan.size() > 0 ? recover(trace, judge) : Optional.empty();
        // Reconnecting is slow, and a fault on HTTP leaves no dead connection in a pool.
        if (unrecovered.isPresent()
                || !plan.steps().stream()
                        .allMatch(step -> stage.speaksHttp(step.call().target()))) {
            stage.flushPools();
        }
        unrecovered.map(TrialEvent.Unrecovered::new).ifPresent(history::append);
        return unrecovered.isPresent() ? trial.trace() : trace;
    }

    private LiveTrial begin(Plan plan, History history, boolean setUp) {
        stage.recorder().switchTo(history);
        stage.resetBreakers();
        if (setUp) {
            stage.emptySandboxes();
            options.setUps.forEach(Runnable::run);
        }
        return new LiveTrial(plan, history, stage, options, pace, watchdog);
    }

    /**
     * The set-up may repair just what a fault broke, so recovery is checked without it. But an operation may use up
     * what the set-up made, and then it fails a second time with no fault at all: such a one gets its set-up.
     */
    private Optional<String> learnToRepeat(Trace faultFree) {
        if (!faultFree.claims(Claim.SUCCEEDED, Claim.PENDING)
                || faultFree.attempts().isEmpty()) {
            return Optional.empty();
        }
        Judge judge = new Judge(faultFree, options.rules());
        needsSetUpToRepeat = repeat(judge).isPresent();
        return needsSetUpToRepeat ? repeat(judge) : Optional.empty();
    }

    private Optional<String> recover(Trace faulted, Judge judge) {
        if (options.ignored.contains(Kind.NO_RECOVERY)) {
            return Optional.empty();
        }
        Optional<String> failure = repeat(judge);
        if (failure.isEmpty() || faulted.longestRetryAfter().isZero()) {
            return failure;
        }
        // A client that keeps off a dependency for as long as Retry-After says is doing the right thing.
        Instant calm = pace.now().plus(faulted.longestRetryAfter());
        pace.settle(() -> true, () -> calm);
        return repeat(judge);
    }

    /** Runs the operation with no fault and a fresh id, and tells what went wrong. */
    private Optional<String> repeat(Judge judge) {
        try (LiveTrial fresh = begin(Plan.NO_FAULTS, History.whole(pace), needsSetUpToRepeat)) {
            Optional<Claim> claim = fresh.run(operation);
            fresh.settle(judge);
            if (claim.equals(judge.faultFreeClaim())) {
                return Optional.empty();
            }
            return Optional.of(claim.map(other -> "It claimed " + other + " instead of "
                            + judge.faultFreeClaim().orElseThrow() + ".")
                    .orElseGet(() ->
                            fresh.trace().events(TrialEvent.Broke.class).get(0).message()));
        }
    }

    @Override
    public void close() {
        watchdog.close();
        stage.recorder().switchTo(testsHistory);
        stage.resetBreakers();
        stage.emptySandboxes();
    }
}
