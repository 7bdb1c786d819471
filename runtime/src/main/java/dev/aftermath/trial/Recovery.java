package dev.aftermath.trial;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Trace;
import dev.aftermath.history.Entry;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Checks that the application works again once a trial's faults have ended. */
final class Recovery {

    /** Runs the operation with no fault and a fresh id. */
    interface FreshRuns {
        Trace run(boolean setUp);
    }

    private final TrialEnvironment environment;
    private final Supplier<Baseline> baseline;
    private final FreshRuns runs;
    private boolean needsSetUpToRepeat;
    private boolean dependsOnSetUp;

    Recovery(TrialEnvironment environment, Supplier<Baseline> baseline, FreshRuns runs) {
        this.environment = environment;
        this.baseline = baseline;
        this.runs = runs;
    }

    /**
     * Learns from a fault-free run that had no set-up. The set-up may repair just what a fault broke, so recovery is checked
     * without it, where the operation allows that.
     */
    void learnFrom(Trace withoutSetUp) {
        needsSetUpToRepeat = shortcoming(withoutSetUp).isPresent();
        dependsOnSetUp = !baseline.get().isMatchedBy(withoutSetUp);
    }

    /**
     * Tells what goes wrong after this trial, if anything does. A run always follows a race that {@code leftADifference}, since
     * the next run may put a shared record right, and no trial should be credited with that.
     */
    Optional<String> failureAfter(Plan plan, Trace faulted, boolean leftADifference) {
        boolean needless = environment.settings().rules().ignored().contains(Kind.NO_RECOVERY)
                || isShownBy(faulted)
                || isUneventfulRace(plan, faulted);
        if (needless && !(plan.race().isPresent() && leftADifference)) {
            return Optional.empty();
        }
        Optional<String> failure = shortcomingOfFreshRun();
        Duration asked = faulted.attempts().stream()
                .map(Attempt::retryAfter)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        if (failure.isEmpty() || asked.isZero()) {
            return failure;
        }
        // A client that keeps off a dependency for as long as Retry-After says is doing the right thing.
        environment.pass(asked);
        return shortcomingOfFreshRun();
    }

    /** Where nothing failed and nobody was refused, no error path has run that could have broken anything. */
    private static boolean isUneventfulRace(Plan plan, Trace trace) {
        return plan.race().isPresent()
                && trace.attempts().stream().noneMatch(call -> call.fault() != null || call.failed())
                && trace.events(TrialEvent.Claimed.class).stream()
                        .allMatch(told -> told.claim().isAccepted());
    }

    /** A last run that met no fault, made just the usual calls and succeeded has shown what a further one would. */
    private boolean isShownBy(Trace trace) {
        Optional<RunId> last = trace.claimed().map(TrialEvent.Claimed::run);
        List<Attempt> calls = trace.attempts().stream()
                .filter(call -> last.equals(Optional.of(call.name().run())))
                .toList();
        Trace usual = baseline.get().runs().get(0);
        List<Entry> entries = trace.entries();
        boolean afterTheSteps = !calls.isEmpty()
                && entries.stream()
                        .noneMatch(entry -> entry.event() instanceof TrialEvent.Taken
                                && entry.seq() > calls.get(0).sent());
        return afterTheSteps
                && trace.claim().equals(usual.claim())
                && !baseline.get().worksInBackground()
                && calls.stream().noneMatch(call -> call.fault() != null || call.failed())
                && calls.stream()
                        .map(Attempt::statement)
                        .toList()
                        .equals(usual.attempts().stream()
                                .map(Attempt::statement)
                                .toList());
    }

    private Optional<String> shortcomingOfFreshRun() {
        Trace fresh = runs.run(needsSetUpToRepeat);
        Optional<String> failure = shortcoming(fresh);
        // Work that depends on what the set-up restores may be done already.
        boolean mayBeDone = dependsOnSetUp
                && !needsSetUpToRepeat
                && fresh.claim().equals(Optional.of(baseline.get().claim()));
        return failure.isPresent() && mayBeDone ? shortcoming(runs.run(true)) : failure;
    }

    Optional<String> shortcoming(Trace fresh) {
        if (environment.application().refusal().isPresent()) {
            // Then the operation isn't run any more.
            return Optional.empty();
        }
        Trace usual = baseline.get().runs().get(0);
        if (!fresh.claim().equals(usual.claim())) {
            return Optional.of(FaultFreeRuns.otherClaim(fresh, usual));
        }
        return baseline.get()
                .neglectedIn(fresh)
                .map(resource ->
                        "It claimed " + baseline.get().claim() + ", but its work on " + resource + " was never done.");
    }

    /** Whether even a clean-up doesn't help, so that every later trial would mislead. */
    boolean staysBroken() {
        environment.application().flushPools();
        return shortcoming(runs.run(true)).isPresent();
    }
}
