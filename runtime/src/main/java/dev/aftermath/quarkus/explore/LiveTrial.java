package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Explorer;
import dev.aftermath.Trial;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.History;
import dev.aftermath.search.ArmedPlan;
import dev.aftermath.search.Ids;
import dev.aftermath.search.Judge;
import dev.aftermath.search.Plan;
import dev.aftermath.search.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** One trial, with a history and an id of its own, from when its plan is armed until it has settled. */
final class LiveTrial implements Trial, AutoCloseable {
    // Background work often follows one call with the next, so a lull this short is not yet its end.
    private static final Duration LULL = Duration.ofMillis(50);

    private final String id = Ids.trial(ThreadLocalRandom.current().nextLong());
    private final Stage stage;
    private final Options options;
    private final Pace pace;
    private final Watchdog watchdog;
    private final History history;
    private final ArmedPlan plan;
    private volatile boolean settled;

    LiveTrial(Plan plan, History history, Stage stage, Options options, Pace pace, Watchdog watchdog) {
        this.history = history;
        this.stage = stage;
        this.options = options;
        this.pace = pace;
        this.watchdog = watchdog;
        this.plan = ArmedPlan.arm(plan, id, history, stage.injectors());
    }

    /** Runs the operation once. There is no claim where it broke. */
    Optional<Claim> run(Explorer.Operation operation) {
        plan.beginRun();
        AtomicReference<Claim> told = new AtomicReference<>();
        if (!guarded(
                "The operation",
                () -> told.set(requireNonNull(operation.run(this), "It returned null instead of a Claim")))) {
            return Optional.empty();
        }
        Claim claim = requireNonNull(told.get());
        stage.catchUp();
        plan.claim(claim);
        return Optional.of(claim);
    }

    private boolean guarded(String subject, Watchdog.Task task) {
        return watchdog.run(subject, task).map(history::append).isEmpty();
    }

    /** Waits for the application's own work, lets held requests land, and waits for what those set off. */
    void settle(Predicate<Trace> background, Predicate<Trace> expectsMore) {
        if (trace().claim().isPresent()) {
            await(background, expectsMore);
        }
        int before = history.entries().size();
        CompletableFuture<Void> landed = plan.endFaults();
        if (!landed.isDone()) {
            guarded("A late delivery", landed::get);
        }
        watchdog.awaitOverdue();
        if (history.entries().size() > before || trace().claim().isEmpty()) {
            await(background, expectsMore);
        }
        settled = true;
    }

    private void await(Predicate<Trace> background, Predicate<Trace> expectsMore) {
        Instant start = pace.now();
        BooleanSupplier busy = () -> {
            // Read first: a call that ends after the trace was made would be missed by both.
            List<CallRecord> calls = stage.calls();
            if (!calls.stream().allMatch(CallRecord::finished)) {
                return true;
            }
            Trace trace = trace();
            Instant lastHeard = calls.stream()
                    .map(call -> call.startedAt().plus(call.duration()))
                    .reduce(start, LiveTrial::later);
            return expectsMore.test(trace)
                    || (background.test(trace) && pace.now().isBefore(lastHeard.plus(LULL)));
        };
        Runnable settle = () -> pace.settle(
                busy, () -> later(start, trace().calmSince().orElse(start)).plus(options.settleWithin));
        if (options.clock == null) {
            settle.run();
        } else {
            guarded("The background work", settle::run);
            stage.catchUp();
        }
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }

    /** Settles as the judge expects. */
    void settle(Judge judge) {
        settle(judge::worksInBackground, judge::awaitsMore);
    }

    void check() {
        if (trace().claim().isPresent()) {
            options.checks.forEach(check -> guarded(
                    "The check '" + check.name() + "'", () -> check.check().accept(this)));
        }
    }

    Trace trace() {
        return new Trace(history.entries(), stage::sandboxed, options::isReadOnly);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Claim claim() {
        return whenSettled("claim").claim().orElseThrow();
    }

    @Override
    public List<Effect> effects() {
        return List.copyOf(whenSettled("effects").events(Committed.class));
    }

    private Trace whenSettled(String method) {
        if (!settled) {
            throw new IllegalStateException(
                    "trial." + method + "() has no answer until the trial has settled. Ask in explorer.check(...).");
        }
        return trace();
    }

    @Override
    public void close() {
        plan.endFaults();
        plan.disarm();
    }
}
