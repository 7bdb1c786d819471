package dev.aftermath.search;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.CallName;
import dev.aftermath.history.Event;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import dev.aftermath.trial.TrialResult;
import dev.aftermath.trial.TrialRunner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Tries each reachable plan once, the smallest first, in the order of the calls and then of the catalog. */
public final class Search {

    // Parallel calls may race, so that one is there in most runs but not in all.
    private static final int RUNS_TO_STRIKE = 3;
    private static final int MAX_PLANS_AT_ONCE = 100_000;

    /** Hears of each trial that counts. {@code total} is how many there will be once those of this depth are done. */
    @FunctionalInterface
    public interface Progress {
        void tried(int trials, int total, Plan plan, int findings);
    }

    private final Scope scope;
    private final TrialRunner runner;
    private final Progress progress;
    private final Pruning pruning;
    private final Deque<Iterator<Branch>> frontier = new ArrayDeque<>();
    private final Findings findings = new Findings();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Grid grid = new Grid();
    private final Set<String> spared = new TreeSet<>();
    private final Set<String> fleeting = new TreeSet<>();
    // A read may be cached, background work may be batched, and what follows a fault may depend on timing.
    // Only the caller's writes in a run with no fault must come each time.
    private final Set<CallName> dependable = new HashSet<>();
    private boolean deeper;
    private boolean stopped;
    private int trials = 1;
    private int total;

    private Search(Scope scope, TrialRunner runner, Progress progress, Trace faultFree) {
        pruning = new Pruning(faultFree);
        this.scope = scope;
        this.runner = runner;
        this.progress = progress;
    }

    public static Outcome explore(Scope scope, TrialRunner runner, Progress progress) {
        TrialResult faultFree = runner.runWithoutFaults();
        Search search = new Search(scope, runner, progress, faultFree.trace());
        search.start(faultFree);
        try {
            search.walk();
        } catch (CancellationException cancelled) {
            search.stop(String.valueOf(cancelled.getMessage()));
        }
        return search.outcome(faultFree.trace());
    }

    private void start(TrialResult faultFree) {
        heed(faultFree);
        faultFree.verdict().violations().stream()
                .filter(findings::note)
                .forEach(violation -> findings.keep(violation, Plan.NO_FAULTS, faultFree.trace()));
        fleeting.addAll(runner.madeOnlyOnce());
        faultFree.trace().attempts().stream()
                .filter(call -> call.write() && call.awaited())
                .map(Attempt::name)
                .forEach(dependable::add);
        Plan only = scope.only();
        if (stopped) {
            return;
        }
        if (only != null) {
            frontier.add(Stream.of(new Branch(only, Set.of(), Set.of()))
                    .filter(branch -> only.size() > 0)
                    .iterator());
            return;
        }
        expand(Branch.ROOT, faultFree);
        if (faultFree.trace().attempts().stream()
                .allMatch(call -> spared.contains(call.name().target()))) {
            stop("The fault-free run made no call that can be faulted. It called only " + String.join(", ", spared)
                    + ". Name one of those in targets(...).");
        }
    }

    private void heed(TrialResult result) {
        gaps.addAll(result.verdict().unknowns());
        stopped |= result.last();
        Stream.concat(
                        result.trace().events(Event.Unread.class).stream().map(Event.Unread::target),
                        result.trace().attempts().stream()
                                .map(Attempt::name)
                                .filter(call -> !PlannedFault.asksPool(call))
                                .map(CallName::target))
                .filter(scope.faulted().negate())
                .forEach(spared::add);
    }

    private void stop(String reason) {
        gaps.add(reason);
        stopped = true;
    }

    private void walk() {
        while (!stopped && !frontier.isEmpty()) {
            List<Branch> next = takeFrontier();
            long owned = next.stream()
                    .filter(branch -> scope.shard().owns(branch.plan()))
                    .count();
            total = (int) Math.min(scope.maxTrials(), trials + owned);
            for (int i = 0; i < next.size() && !stopped; i++) {
                visit(next.get(i));
            }
        }
        if (gaps.isEmpty()) {
            grid.firstIfNoneStruck().ifPresent(step -> gaps.add(missed(step, Plan.NO_FAULTS)));
        }
    }

    /** The plans that are known so far, which are all of one depth unless there are very many. */
    private List<Branch> takeFrontier() {
        List<Branch> taken = new ArrayList<>();
        while (!frontier.isEmpty() && taken.size() < MAX_PLANS_AT_ONCE) {
            if (frontier.element().hasNext()) {
                taken.add(frontier.element().next());
            } else {
                frontier.remove();
            }
        }
        return taken;
    }

    private void visit(Branch branch) {
        Plan plan = branch.plan();
        if (scope.only() == null && !scope.shard().owns(plan)) {
            // Another shard judges it, but only a run shows which plans lie below it.
            if (plan.size() < scope.depth()) {
                TrialResult result = runUntilStruck(plan);
                if (result.last()) {
                    examine(plan, result);
                } else if (plan.unstruckIn(result.trace()).isEmpty()) {
                    expand(branch, result);
                }
            }
        } else if (trials == scope.maxTrials()) {
            stop(
                    "The budget of " + scope.maxTrials() + " trials ran out among the plans of depth " + plan.size()
                            + ". Raise maxTrials(...), or narrow the search with depth(...), menu(...), targets(...) or shard(...).");
        } else {
            attempt(branch);
            trials++;
            progress.tried(trials, total, plan, findings.confirmed().size());
        }
    }

    private void attempt(Branch branch) {
        Plan plan = branch.plan();
        TrialResult result = runUntilStruck(plan);
        List<Plan.Step> unstruck = plan.unstruckIn(result.trace());
        if (!unstruck.isEmpty() && !result.last()) {
            grid.noteMiss(plan);
            excuse(unstruck.get(0), plan);
            return;
        }
        examine(plan, result);
        grid.noteStrike(branch, result);
        if (scope.only() == null) {
            expand(branch, result);
        }
    }

    private void excuse(Plan.Step step, Plan plan) {
        if (scope.only() != null
                || (plan.size() == 1 && step instanceof Plan.Inject inject && dependable.contains(inject.call()))) {
            gaps.add(missed(step, plan));
        } else if (step instanceof Plan.Inject inject) {
            fleeting.add(inject.call().statement());
        }
    }

    private static String missed(Plan.Step step, Plan plan) {
        return "A planned fault didn't strike: " + step + (plan.size() > 1 ? ", in the plan '" + plan + "'" : "")
                + ". That call didn't come again. Give each trial the same start in beforeEach(...).";
    }

    private TrialResult runUntilStruck(Plan plan) {
        TrialResult result = run(plan);
        for (int run = 1;
                run < RUNS_TO_STRIKE
                        && !result.last()
                        && !plan.unstruckIn(result.trace()).isEmpty();
                run++) {
            result = run(plan);
        }
        return result;
    }

    private TrialResult run(Plan plan) {
        TrialResult result = runner.run(plan, findings.confirmed());
        heed(result);
        return result;
    }

    private void examine(Plan plan, TrialResult result) {
        for (Violation violation : result.verdict().violations()) {
            if (!findings.note(violation)) {
                continue;
            }
            if (stopped) {
                findings.keep(violation, plan, result.trace());
            } else {
                findings.investigate(violation, plan, result.trace(), scope.only() == null, this::rerun);
            }
        }
    }

    private Optional<TrialResult> rerun(Plan plan) {
        return Optional.of(runUntilStruck(plan))
                .filter(result -> plan.unstruckIn(result.trace()).isEmpty());
    }

    private void expand(Branch branch, TrialResult result) {

        Iterator<Branch> children = branch.children(result.trace(), result.signatures(), scope, runner.offers());
        if (branch.plan().size() < scope.depth()) {
            frontier.add(scope.prunes() ? pruning.select(branch, result, children) : children);
        } else {
            deeper = deeper || children.hasNext();
        }
    }

    private Outcome outcome(Trace faultFree) {
        return new Outcome(
                scope,
                faultFree,
                trials,
                pruning.skipped(),
                findings.matching(any -> true),
                List.copyOf(gaps),
                grid.cells(findings),
                spared,
                fleeting,
                deeper,
                runner.remarks());
    }
}
