package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.Explorer;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Check;
import dev.aftermath.check.Checks;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Result;
import dev.aftermath.check.ReusedKeys;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an exploration's trials, each from a clean slate and each followed by a run that shows recovery. */
public final class Trials implements TrialRunner, AutoCloseable {

    private final TrialEnvironment environment;
    private final Application application;
    private final Rules rules;
    private final Check<Trace, Violation> standalone;
    private final FaultFreeRuns faultFree;
    private final OwedWork owed;
    private final SecondOpinions secondOpinions;
    private @Nullable Baseline baseline;
    private Check<Trace, Violation> claims = trace -> Result.pass();
    private final Set<Signature> seenUnhurried = new HashSet<>();
    private @Nullable String onlyWhenHurried;
    private boolean needsSetUpToRepeat;
    private boolean dependsOnSetUp;

    public Trials(Application application, TrialSettings settings, Explorer.Operation operation) {
        this.application = application;
        environment = new TrialEnvironment(application, settings, operation);
        rules = settings.rules();
        standalone = Checks.standalone(rules);
        faultFree = new FaultFreeRuns(environment, standalone);
        owed = new OwedWork(settings);
        secondOpinions = new SecondOpinions(plan -> run(plan, true, Set.of()).trace());
    }

    @Override
    public TrialResult runWithoutFaults() {
        try {
            adopt(learn());
            return learnRepeats();
        } catch (FaultFreeRuns.Failed failed) {
            return failed.result;
        } catch (CancellationException stopped) {
            return TrialResult.stopping(Trace.whole(List.of()), Result.pass(), String.valueOf(stopped.getMessage()));
        }
    }

    /** Learns how the operation answers a second caller and the same one again, and judges the fault-free run. */
    private TrialResult learnRepeats() {
        Trace usual = baseline().runs().get(1);
        // The set-up may repair just what a fault broke, so recovery is checked without it, where the operation allows
        // that.
        Trace next = run(Plan.NO_FAULTS, false, everythingAbout(usual)).trace();
        needsSetUpToRepeat = shortcoming(next).isPresent();
        dependsOnSetUp = !baseline().isMatchedBy(next);
        Result<Violation> verdict = standalone.check(usual).and(Checks.steadiness(baseline()));
        Result<Violation> keys =
                new ReusedKeys(usual.attempts(), rules.allowed()).check(next).filter(rules::reports);
        if (environment.settings().callerRetries() > 0 && keys.violations().isEmpty()) {
            run(Plan.NO_FAULTS.and(new Plan.Repeat()), true, everythingAbout(usual))
                    .trace()
                    .claimed()
                    .ifPresent(answer -> adopt(baseline().answeringRepeatsWith(answer)));
        }
        if (!keys.violations().isEmpty()) {
            return new TrialResult(next, verdict.and(keys), true);
        }
        return application
                .refusal()
                .map(why -> TrialResult.stopping(usual, verdict, why))
                .orElseGet(() -> new TrialResult(usual, verdict, false));
    }

    /** A fault-free run that fails with the clock ahead may need the real one. */
    private Baseline learn() throws FaultFreeRuns.Failed {
        try {
            return faultFree.learn();
        } catch (FaultFreeRuns.Failed failed) {
            if (!environment.skipping().hasInterfered() || application.refusal().isPresent()) {
                throw failed;
            }
            environment.skipping().slowDown();
            return learn();
        }
    }

    /** Comes before a pass. Like any trial, it may throw {@link StoreWatch.Interrupted}. */
    public void finishWatch() {
        faultFree.finishWatch();
    }

    @Override
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(application.remarks());
        if (!environment.withoutTimeOut().isEmpty()) {
            remarks.add("No time-out that Aftermath can skip to ended "
                    + String.join(", ", environment.withoutTimeOut()) + ". Make sure that it has one.");
        }
        Optional.ofNullable(onlyWhenHurried).ifPresent(remarks::add);
        remarks.addAll(environment.skipping().remarks());
        return remarks;
    }

    /** For a run whose violations don't matter, and so are not worth a wait. */
    private static Set<Signature> everythingAbout(Trace trace) {
        return Stream.concat(
                        trace.changes().stream().map(change -> change.effect().target()), Stream.of(""))
                .flatMap(target -> Stream.of(Kind.values()).map(kind -> new Signature(kind, target)))
                .collect(toSet());
    }

    @Override
    public List<String> madeOnlyOnce() {
        return faultFree.madeOnlyOnce();
    }

    private Baseline baseline() {
        return requireNonNull(baseline);
    }

    /** A trace is judged while its trial settles, and once more at the end. */
    private void adopt(Baseline learnt) {
        baseline = learnt;
        Check<Trace, Violation> check = Checks.claims(learnt);
        Map<Trace, Result<Violation>> judged = new WeakHashMap<>();
        claims = trace -> judged.computeIfAbsent(trace, check::check);
    }

    @Override
    public TrialResult run(Plan plan, Set<Signature> reported) {
        TrialResult result = judge(plan, reported, true);
        Set<Signature> news = new HashSet<>(result.signatures());
        news.removeAll(reported);
        news.removeAll(seenUnhurried);
        SkippingClock clock = environment.skipping();
        if (news.isEmpty() || !clock.hasInterfered()) {
            return result;
        }
        // What only a hurried clock shows is no bug.
        Optional<TrialResult> without = clock.unhurried(
                () -> judge(plan, reported, false),
                again -> plan.unstruckIn(again.trace()).isEmpty() && reported.containsAll(again.signatures()));
        if (without.isEmpty()) {
            seenUnhurried.addAll(news);
        } else if (onlyWhenHurried == null) {
            onlyWhenHurried =
                    "Under '" + plan + "', " + news.iterator().next().kind().word()
                            + " showed only while the clock skipped, and so doesn't count.";
        }
        return without.orElse(result);
    }

    private TrialResult judge(Plan plan, Set<Signature> reported, boolean mayRelearn) {
        for (Plan.Inject step : plan.injections()) {
            application.whyImpossible(step).ifPresent(why -> {
                throw new IllegalArgumentException("Can't try '" + step + "': " + why
                        + ". Change the menu, or leave this target out with targets(...).");
            });
        }
        boolean wasPinned = environment.isDatePinned();
        LiveTrial trial = run(plan, true, reported);
        if (environment.isDatePinned() && !wasPinned) {
            // It wrote dates that the database's clock is far from reaching.
            return judge(plan, reported, mayRelearn);
        }
        trial.check(baseline().meaningOf(trial.trace()));
        Optional<String> unrecovered =
                plan.size() > 0 && !showsRecovery(trial.trace()) ? recover(trial.trace()) : Optional.empty();
        unrecovered.map(TrialEvent.Unrecovered::new).ifPresent(trial.history()::append);
        Trace trace = trial.trace();
        Optional<String> refusal = application.refusal();
        if (refusal.isPresent()) {
            return TrialResult.stopping(trace, Result.pass(), refusal.get());
        }
        Result<Violation> verdict = verdictOn(trace);
        Optional<String> waiting = environment.serverClocks().waitingIn(trace);
        if (waiting.isPresent() && verdict.violations().stream().anyMatch(Trials::mayHeal)) {
            return TrialResult.stopping(
                    trace,
                    verdict.filter(violation -> !mayHeal(violation)),
                    "After '" + plan + "' work was still owed, and " + waiting.get()
                            + " may do it later. It goes by the database's clock, which can't be moved."
                            + " Pass it the time as a parameter, shorten its delay for tests, or wait for it with settleWithin(...) of up to 2 minutes.");
        }
        if (unrecovered.isPresent() && staysBroken()) {
            return TrialResult.stopping(
                    trace,
                    verdict,
                    "After '" + plan + "' the operation kept failing with no fault, so no further plan was tried."
                            + " Earlier plans may have had a part in that. To go on, restore the application's state in beforeEach(...).");
        }
        Optional<Baseline> better =
                mayRelearn ? secondOpinions.on(trace, claims.check(trace), reported, baseline()) : Optional.empty();
        if (better.isEmpty()) {
            return new TrialResult(trace, verdict, false);
        }
        boolean waitsLonger = better.get().worksInBackground() && !baseline().worksInBackground();
        adopt(better.get());
        return waitsLonger
                ? judge(plan, reported, mayRelearn)
                : new TrialResult(trace, verdictOn(trace).and(Checks.steadiness(baseline())), false);
    }

    private static boolean mayHeal(Violation violation) {
        return Set.of(Kind.MISSING_EFFECT, Kind.FALSE_FAILURE, Kind.UNRESOLVED_OUTCOME)
                .contains(violation.kind());
    }

    private Result<Violation> verdictOn(Trace trace) {
        return Checks.withoutEchoes(standalone.check(trace).and(claims.check(trace)));
    }

    private LiveTrial run(Plan plan, boolean setUp, Set<Signature> reported) {

        if (setUp) {
            environment.setUp();
        }
        return environment.run(plan, owed.under(plan, baseline(), claims, reported));
    }

    /** A last run that met no fault, made just the usual calls and succeeded has shown what a further one would. */
    private boolean showsRecovery(Trace trace) {
        int last = trace.claimed().map(TrialEvent.Claimed::run).orElse(0);
        List<Attempt> calls = trace.attempts().stream()
                .filter(call -> call.name().run() == last)
                .toList();
        Trace usual = baseline().runs().get(0);
        return trace.claim().equals(usual.claim())
                && !baseline().worksInBackground()
                && calls.stream().noneMatch(call -> call.fault() != null || call.failed())
                && calls.stream()
                        .map(Attempt::statement)
                        .toList()
                        .equals(usual.attempts().stream()
                                .map(Attempt::statement)
                                .toList());
    }

    /** Runs the operation with no fault and a fresh id, and tells what went wrong. */
    private Optional<String> recover(Trace faulted) {
        if (rules.ignored().contains(Kind.NO_RECOVERY)) {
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

    private Optional<String> shortcomingOfFreshRun() {
        Trace fresh = run(Plan.NO_FAULTS, needsSetUpToRepeat, Set.of()).trace();
        Optional<String> failure = shortcoming(fresh);
        // Work that depends on what the set-up restores may be done already.
        boolean mayBeDone = dependsOnSetUp
                && !needsSetUpToRepeat
                && fresh.claim().equals(Optional.of(baseline().claim()));
        return failure.isPresent() && mayBeDone
                ? shortcoming(run(Plan.NO_FAULTS, true, Set.of()).trace())
                : failure;
    }

    private Optional<String> shortcoming(Trace fresh) {
        if (application.refusal().isPresent()) {
            // Then the operation isn't run any more.
            return Optional.empty();
        }
        Trace usual = baseline().runs().get(0);
        if (!fresh.claim().equals(usual.claim())) {
            return Optional.of(FaultFreeRuns.otherClaim(fresh, usual));
        }
        return baseline()
                .neglectedIn(fresh)
                .map(resource ->
                        "It claimed " + baseline().claim() + ", but its work on " + resource + " was never done.");
    }

    /** Whether even a clean-up doesn't help, so that every later trial would mislead. */
    private boolean staysBroken() {
        application.flushPools();
        return shortcoming(run(Plan.NO_FAULTS, true, Set.of()).trace()).isPresent();
    }

    @Override
    public void close() {
        environment.close();
    }
}
