package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Check;
import dev.aftermath.check.Checks;
import dev.aftermath.check.Contrast;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Result;
import dev.aftermath.check.ReusedKeys;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an exploration's trials, each from a clean slate and each followed by a run that shows recovery. */
public final class Trials implements TrialRunner, AutoCloseable {

    private static final int RUNS_TO_DISMISS = 4;

    private final TrialEnvironment environment;
    private final Application application;
    private final Rules rules;
    private final Check<Trace, Violation> standalone;
    private final FaultFreeRuns faultFree;
    private final OwedWork owed;
    private final SecondOpinions secondOpinions;
    private final Recovery recovery;
    private final SerialRuns serial;
    private final Offers offers;
    private final Set<Signature> seenUnhurried = new HashSet<>();
    private @Nullable Baseline baseline;
    private Check<Trace, Violation> claims = trace -> Result.pass();
    private @Nullable String onlyWhenHurried;
    private @Nullable TrialResult idleRestart;

    /**
     * What a plan's trial is held against.
     *
     * @param baseline tells what work to wait for
     * @param effects judges what the stores hold
     */
    private record Measure(Baseline baseline, Check<Trace, Violation> effects) {}

    public Trials(Application application, TrialSettings settings, Explorer.Operation operation) {
        this.application = application;
        environment = new TrialEnvironment(application, settings, operation);
        rules = settings.rules();
        standalone = Checks.standalone(rules);
        faultFree = new FaultFreeRuns(environment, standalone);
        owed = new OwedWork(settings, faultFree::realTimeToAllow);
        secondOpinions = new SecondOpinions(plan -> run(plan, true, Set.of()).trace());
        recovery = new Recovery(
                environment,
                this::baseline,
                setUp -> run(Plan.NO_FAULTS, setUp, Set.of()).trace());
        serial = new SerialRuns(environment, this::baseline, faultFree::realTimeToAllow);
        offers = new Offers(environment, serial);
    }

    @Override
    public TrialResult runWithoutFaults() {
        try {
            adopt(learn());
            offers.learnFrom(baseline().runs().get(1));
            environment.settings().alongside().keySet().forEach(serial::ordersWith);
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
        Trace next = run(Plan.NO_FAULTS, false, everythingAbout(usual)).trace();
        recovery.learnFrom(next);
        Result<Violation> verdict = standalone.check(usual).and(Checks.steadiness(baseline()));
        Result<Violation> keys =
                new ReusedKeys(usual.attempts(), rules.allowed()).check(next).filter(rules::reports);
        if (environment.settings().callerRetries() > 0 && keys.violations().isEmpty()) {
            run(Plan.NO_FAULTS.and(Plan.AfterClaim.REPEATS), true, everythingAbout(usual))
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
    public Offers offers() {
        return offers;
    }

    @Override
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(application.remarks());
        if (!environment.withoutTimeOut().isEmpty()) {
            remarks.add("Aftermath found no time-out for " + String.join(", ", environment.withoutTimeOut())
                    + ". Make sure that the call has one.");
        }
        serial.unfit().forEach((rival, why) -> remarks.add(whyUnfit(rival, why)));
        Optional.ofNullable(onlyWhenHurried).ifPresent(remarks::add);
        remarks.addAll(environment.skipping().remarks());
        return remarks;
    }

    private static String whyUnfit(Rival rival, String why) {
        return "'" + rival + "' was left out, since the two callers can't even come one after the other. " + why;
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

    private void adopt(Baseline learnt) {
        baseline = learnt;
        claims = remembering(Checks.claims(learnt));
    }

    /** A trace is judged while its trial settles, and once more at the end. */
    private static Check<Trace, Violation> remembering(Check<Trace, Violation> check) {
        Map<Trace, Result<Violation>> judged = new WeakHashMap<>();
        return trace -> judged.computeIfAbsent(trace, check::check);
    }

    private Measure measureOf(Plan plan) {
        return plan.secondCaller()
                .map(rival -> {
                    List<Baseline> orders = serial.ordersWith(rival);
                    return new Measure(
                            orders.get(0),
                            remembering(Checks.serializability(orders, baseline(), rival.equals(Rival.SAME_REQUEST))));
                })
                .orElseGet(() -> new Measure(baseline(), claims));
    }

    @Override
    public TrialResult run(Plan plan, Set<Signature> reported) {
        Optional<TrialResult> obstacle = obstacleTo(plan);
        if (obstacle.isPresent()) {
            return obstacle.get();
        }
        TrialResult result = judge(plan, reported, true);
        Set<Signature> news = new HashSet<>(result.signatures());
        news.removeAll(reported);
        news.removeAll(seenUnhurried);
        SkippingClock clock = environment.skipping();
        if (news.isEmpty()
                || !clock.hasInterfered()
                || !result.trace().events(TrialEvent.Deadlocked.class).isEmpty()) {
            return result;
        }
        // What only a hurried clock shows is no bug.
        Predicate<TrialResult> isClean =
                again -> plan.unstruckIn(again.trace()).isEmpty() && reported.containsAll(again.signatures());
        Optional<TrialResult> without = clock.unhurried(() -> runAgain(isClean, plan, reported), isClean);
        if (without.isEmpty()) {
            seenUnhurried.addAll(news);
        } else if (onlyWhenHurried == null) {
            onlyWhenHurried =
                    "Under '" + plan + "', " + news.iterator().next().kind().word()
                            + " showed only while the clock skipped, and so doesn't count.";
        }
        return without.orElse(result);
    }

    /** A race, or a crash that background work outruns, may be missed by chance, so it takes several runs to show that it is gone. */
    private TrialResult runAgain(Predicate<TrialResult> isClean, Plan plan, Set<Signature> reported) {
        TrialResult result = judge(plan, reported, false);
        for (int runs = 1;
                runs < RUNS_TO_DISMISS && (plan.race().isPresent() || plan.crashes()) && isClean.test(result);
                runs++) {
            result = judge(plan, reported, false);
        }
        return result;
    }

    /** A result in which none of the plan's steps took effect, where the plan can't be judged. */
    private Optional<TrialResult> obstacleTo(Plan plan) {
        for (Plan.Inject step : plan.injections()) {
            application.whyImpossible(step).ifPresent(why -> {
                throw new IllegalArgumentException("Can't try '" + step + "': " + why
                        + ". Change the menu, or leave this target out with targets(...).");
            });
        }
        Optional<Rival> rival = plan.secondCaller();
        if (rival.isPresent()
                && rival.get().kind() == Rival.Kind.ALONGSIDE
                && !environment.settings().alongside().containsKey(rival.get())) {
            throw new IllegalArgumentException("The plan '" + plan + "' needs alongside("
                    + new TextNode(rival.get().name()) + ", ...).");
        }
        if (rival.isPresent() && serial.ordersWith(rival.get()).isEmpty()) {
            // The test asked for this one, and didn't for the others.
            List<String> gaps = rival.get().kind() == Rival.Kind.ALONGSIDE
                    ? List.of(
                            whyUnfit(rival.get(), requireNonNull(serial.unfit().get(rival.get()))))
                    : List.of();
            return Optional.of(new TrialResult(baseline().runs().get(0), Result.unknown(gaps), false));
        }
        if (plan.crashes() && idleRestart == null) {
            idleRestart = restartWhileIdle();
        }
        return Optional.ofNullable(idleRestart)
                .filter(result -> plan.crashes() && !result.verdict().unknowns().isEmpty());
    }

    private TrialResult restartWhileIdle() {
        Trace usual = baseline().runs().get(0);
        environment.setUp();
        Trace restarted = environment
                .run(
                        Plan.NO_FAULTS,
                        Optional.empty(),
                        owed.under(Plan.NO_FAULTS, baseline(), claims, everythingAbout(usual)),
                        LiveTrial::runAndRestart)
                .trace();
        Optional<String> broken =
                recovery.shortcoming(run(Plan.NO_FAULTS, true, Set.of()).trace());
        Optional<String> problem = RestartCheck.problemIn(restarted, claims.check(restarted))
                .or(() -> broken.map(RestartCheck::stopsWorking));
        problem.ifPresent(why -> offers.leaveOutCrashes());
        return new TrialResult(usual, Result.unknown(problem.stream().toList()), broken.isPresent());
    }

    private TrialResult judge(Plan plan, Set<Signature> reported, boolean mayRelearn) {
        boolean wasPinned = environment.isDatePinned();
        LiveTrial trial = run(plan, true, reported);
        if (!trial.trace().events(TrialEvent.Deadlocked.class).isEmpty()) {
            return TrialResult.stopping(
                    trial.trace(),
                    Checks.conduct(rules).check(trial.trace()),
                    "After '" + plan + "' the application was stuck, so no further plan was tried.");
        }
        if (environment.isDatePinned() && !wasPinned) {
            // It wrote dates that the database's clock is far from reaching.
            return judge(plan, reported, mayRelearn);
        }
        trial.check(claimForChecks(plan, trial.trace()));
        boolean differs =
                !measureOf(plan).effects().check(trial.trace()).violations().isEmpty();
        Optional<String> unrecovered =
                plan.size() > 0 ? recovery.failureAfter(plan, trial.trace(), differs) : Optional.empty();
        unrecovered.map(TrialEvent.Unrecovered::new).ifPresent(trial.history()::append);
        Trace trace = trial.trace();
        Result<Violation> verdict = verdictOn(plan, trace);
        Optional<TrialResult> last = endOfTheSearch(plan, trace, verdict, unrecovered.isPresent());
        if (last.isPresent()) {
            return last.get();
        }
        Result<Violation> effects = measureOf(plan).effects().check(trace);
        if (mayRelearn && plan.secondCaller().isPresent()) {
            if (!effects.violations().isEmpty()
                    && serial.confirm(plan.secondCaller().get())) {
                return new TrialResult(trace, verdictOn(plan, trace), false);
            }
        } else if (mayRelearn) {
            Optional<Baseline> better = secondOpinions.on(
                    trace, effects.filter(found -> !reported.contains(Signature.of(asFound(found, plan)))), baseline());
            if (better.isPresent()) {
                boolean waitsLonger =
                        better.get().worksInBackground() && !baseline().worksInBackground();
                adopt(better.get());
                return waitsLonger
                        ? judge(plan, reported, mayRelearn)
                        : new TrialResult(trace, verdictOn(plan, trace).and(Checks.steadiness(baseline())), false);
            }
        }
        return new TrialResult(trace, verdict, false);
    }

    /** A check is written for one request. Where that came twice, it has succeeded if either was told so. */
    private Optional<Claim> claimForChecks(Plan plan, Trace trace) {
        Optional<Claim> first = baseline().meaningOf(trace);
        return plan.secondCaller()
                .map(rival -> switch (rival.kind()) {
                    case FRESH_ID -> Optional.<Claim>empty();
                    case SAME_REQUEST ->
                        trace.claimOf(Party.SECOND_CALLER)
                                .filter(second -> second.isAccepted()
                                        && first.filter(Claim::isAccepted).isEmpty())
                                .or(() -> first);
                    default -> first;
                })
                .orElse(first);
    }

    private Optional<TrialResult> endOfTheSearch(
            Plan plan, Trace trace, Result<Violation> verdict, boolean unrecovered) {
        Optional<String> refusal = application.refusal();
        if (refusal.isPresent()) {
            return Optional.of(TrialResult.stopping(trace, Result.pass(), refusal.get()));
        }
        Optional<String> waiting = environment.serverClocks().waitingIn(trace);
        if (waiting.isPresent() && verdict.violations().stream().anyMatch(Trials::mayHeal)) {
            return Optional.of(
                    TrialResult.stopping(
                            trace,
                            verdict.filter(violation -> !mayHeal(violation)),
                            "After '" + plan + "' work was still owed, and " + waiting.get()
                                    + " may do it later. It goes by the database's clock, which can't be moved."
                                    + " Pass it the time as a parameter, shorten its delay for tests, or wait for it with settleWithin(...) of up to 2 minutes."));
        }
        if (unrecovered && recovery.staysBroken()) {
            return Optional.of(TrialResult.stopping(
                    trace,
                    verdict,
                    "After '" + plan
                            + "' the operation kept failing with no fault, so no further plan was tried."
                            + " Where each failure leaks a little, earlier plans had a part in that, and this one alone won't show it."
                            + " To go on, restore the application's state in beforeEach(...)."));
        }
        return Optional.empty();
    }

    private static boolean mayHeal(Violation violation) {
        return Set.of(Kind.MISSING_EFFECT, Kind.FALSE_FAILURE, Kind.UNRESOLVED_OUTCOME)
                .contains(violation.kind());
    }

    private Result<Violation> verdictOn(Plan plan, Trace trace) {
        Result<Violation> effects = measureOf(plan).effects().check(trace);
        if (plan.race().isEmpty()) {
            return Checks.withoutEchoes(standalone.check(trace).and(effects));
        }
        List<Violation> anomalies = effects.violations().stream()
                .map(found ->
                        found.state().isEmpty() ? asFound(found, plan).beside(Contrast.of(trace, baseline())) : found)
                .filter(rules::reports)
                .toList();
        return Checks.conduct(rules).check(trace).and(new Result<>(anomalies, effects.unknowns()));
    }

    /** Webhooks and jobs are part of the caller's work, so a race with them must end as the fault-free run does. */
    private static Violation asFound(Violation violation, Plan plan) {
        return plan.race()
                .filter(race -> !race.rival().isCaller())
                .map(race -> violation.asRaceWith(race.rival().equals(Rival.JOBS) ? Party.BACKGROUND : Party.WEBHOOK))
                .orElse(violation);
    }

    private LiveTrial run(Plan plan, boolean setUp, Set<Signature> reported) {
        Measure measure = measureOf(plan);
        if (setUp) {
            environment.setUp();
        }
        return environment.run(plan, owed.under(plan, measure.baseline(), measure.effects(), reported));
    }

    @Override
    public void close() {
        environment.close();
    }
}
