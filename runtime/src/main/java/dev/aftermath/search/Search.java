package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries each reachable plan once, the smallest first, in the order of the calls and then of the menu. */
public final class Search {
    // Parallel calls may race, so that one is there in most runs but not in all.
    private static final int RUNS_TO_STRIKE = 3;
    private static final int SECOND_OPINIONS = 3;

    /** Hears of each trial that counts. */
    @FunctionalInterface
    public interface Progress {
        void tried(int trials, Plan plan, int findings);
    }

    private final Scope scope;
    private final Rules rules;
    private final TrialRunner runner;
    private final Progress progress;
    private final Trace faultFree;
    private final Deque<Iterator<Branch>> frontier = new ArrayDeque<>();
    private final Findings findings = new Findings();
    private final List<String> gaps = new ArrayList<>();
    private final Map<Plan.Step, Set<Signature>> grid = new LinkedHashMap<>();
    private final Set<Plan.Step> missed = new HashSet<>();
    private final Set<String> spared = new TreeSet<>();
    private final Set<String> unread = new HashSet<>();
    private Judge judge;
    private boolean secondOpinion;
    private boolean deeper;
    private boolean stopped;
    private int trials = 1;

    private Search(Scope scope, Rules rules, TrialRunner runner, Progress progress) {
        this.scope = scope;
        this.rules = rules;
        this.runner = (plan, by) -> noteUnread(runner.run(plan, by));
        this.progress = progress;
        faultFree = this.runner.run(Plan.NO_FAULTS, null);
        judge = new Judge(faultFree, rules);
    }

    public static Outcome explore(Scope scope, Rules rules, TrialRunner runner, Progress progress) {
        Search search = new Search(scope, rules, runner, progress);
        search.start();
        try {
            search.walk();
        } catch (CancellationException cancelled) {
            search.stop("It was stopped before every plan was tried.");
        }
        return search.outcome();
    }

    /** Calls that can't be seen can't be faulted or judged, which is a gap unless their target was left out. */
    private Trace noteUnread(Trace trace) {
        for (Event.Unread bytes : trace.events(Event.Unread.class)) {
            if (!scope.faulted().test(bytes.target())) {
                spared.add(bytes.target());
            } else if (unread.add(bytes.target())) {
                gaps.add("The calls to " + bytes.target() + " can't be explored: " + bytes.why()
                        + ". To explore the rest, leave it out with targets(...).");
            }
        }
        return trace;
    }

    private void start() {
        List<TrialEvent.Unrecovered> unrepeatable = faultFree.events(TrialEvent.Unrecovered.class);
        if (!unrepeatable.isEmpty()) {
            stop("The fault-free run worked only once. " + unrepeatable.get(0).outcome()
                    + " Use trial.id() for what must be unique, and restore the rest in beforeEach(...).");
            return;
        }
        List<Violation> violations = judge.violations(faultFree);
        violations.forEach(violation -> findings.keep(new Discovery(violation, Plan.NO_FAULTS, faultFree, false)));
        List<TrialEvent.Broke> broken = faultFree.events(TrialEvent.Broke.class);
        Plan only = scope.only();
        if (!broken.isEmpty()) {
            stop("The fault-free run failed. " + broken.get(0).message());
        } else if (!faultFree.claims(Claim.SUCCEEDED, Claim.PENDING)) {
            stop("The fault-free run failed: it claimed " + faultFree.claim().orElseThrow()
                    + ". Exploring starts from a happy path, so make that work first.");
        } else if (faultFree.attempts().isEmpty()) {
            stop("The fault-free run made no call through a proxy, so there is nothing to fault."
                    + " If the calls come after the claim, claim PENDING or set settleWithin(...).");
        } else if (only != null) {
            frontier.add(Stream.of(new Branch(only, Set.of(), Set.of()))
                    .filter(branch -> only.size() > 0)
                    .iterator());
        } else {
            expand(Branch.ROOT, faultFree, signatures(violations));
            if (!frontier.element().hasNext()) {
                stop("The fault-free run made no call that can be faulted. It called only " + String.join(", ", spared)
                        + ". Name one of those in targets(...).");
            }
        }
    }

    private void stop(String reason) {
        gaps.add(reason);
        stopped = true;
    }

    private void walk() {
        while (!stopped && !frontier.isEmpty()) {
            if (frontier.element().hasNext()) {
                visit(frontier.element().next());
            } else {
                frontier.remove();
            }
        }
    }

    private void visit(Branch branch) {
        Plan plan = branch.plan();
        if (scope.only() == null && !scope.shard().owns(plan)) {
            // Another shard judges it, but only a run shows which plans lie below it.
            if (plan.size() < scope.depth()) {
                Trace trace = runUntilStruck(plan);
                if (trace.unstruck(plan).isEmpty() && !isWrecked(plan, trace)) {
                    expand(branch, trace, signatures(judge.violations(trace)));
                }
            }
        } else if (trials == scope.maxTrials()) {
            stop(
                    "The budget of " + scope.maxTrials() + " trials ran out among the plans of depth " + plan.size()
                            + ". Raise maxTrials(...), or narrow the search with depth(...), menu(...), targets(...) or shard(...).");
        } else {
            attempt(branch);
            trials++;
            progress.tried(trials, plan, findings.confirmed().size());
        }
    }

    private void attempt(Branch branch) {
        Plan plan = branch.plan();
        Trace trace = runUntilStruck(plan);

        List<Plan.Step> unstruck = trace.unstruck(plan);
        if (!unstruck.isEmpty()) {
            mark(plan, Stream.empty());
            missed.addAll(unstruck);
            gaps.add(
                    "A planned fault didn't strike: " + unstruck.get(0)
                            + (plan.size() > 1 ? ", in the plan '" + plan + "'" : "")
                            + ". The operation must make the same calls each time: reset caches and other state in beforeEach(...).");
            return;
        }
        boolean wrecked = isWrecked(plan, trace);
        List<Violation> violations = wrecked ? judge.violations(trace) : examine(plan, trace);
        mark(
                plan,
                signatures(violations).stream()
                        .filter(signature -> !branch.inherited().contains(signature)));
        if (scope.only() == null) {
            expand(branch, trace, signatures(violations));
        }
    }

    /** Only a plan that was judged to the end is in the grid. */
    private void mark(Plan plan, Stream<Signature> shown) {
        shown.forEach(grid.computeIfAbsent(plan.steps().get(plan.size() - 1), step -> new HashSet<>())::add);
    }

    private Trace runUntilStruck(Plan plan) {
        Trace trace = runner.run(plan, judge);
        for (int run = 1; run < RUNS_TO_STRIKE && !trace.unstruck(plan).isEmpty(); run++) {
            trace = runner.run(plan, judge);
        }
        return trace;
    }

    /** Stops the search where the application stays broken after a clean-up, because every later trial would mislead. */
    private boolean isWrecked(Plan plan, Trace trace) {
        if (trace.events(TrialEvent.Unrecovered.class).isEmpty()
                || runner.run(Plan.NO_FAULTS, judge).claim().equals(faultFree.claim())) {
            return false;
        }
        judge.violations(trace).stream()
                .filter(findings::isNew)
                .forEach(violation -> findings.keep(new Discovery(violation, plan, trace, false)));
        stop("After '" + plan + "' the operation kept failing with no fault, so no further plan was tried."
                + " To go on, restore the application's state in beforeEach(...).");
        return true;
    }

    private List<Violation> examine(Plan plan, Trace trace) {
        List<Violation> violations = judge.violations(trace);
        if (!secondOpinion
                && violations.stream().anyMatch(violation -> Kind.of(violation.kind()) == Kind.FALSE_SUCCESS)) {
            // In a cold application, background work can beat the reply, and so look like part of the claim.
            secondOpinion = true;
            for (int run = 0; run < SECOND_OPINIONS; run++) {
                Trace again = runner.run(Plan.NO_FAULTS, judge);
                Optional<String> once = judge.changedOnlyOnce(again);
                if (once.isPresent()) {
                    stop(
                            "The fault-free run had an effect on " + once.get()
                                    + " only the first time, so a missing effect can't be judged."
                                    + " Use trial.id() for what must be unique, and make or restore the rest in beforeEach(...).");
                    return List.of();
                }
                judge = judge.seeing(again);
            }
            return examine(plan, judge.worksInBackground(trace) ? runUntilStruck(plan) : trace);
        }
        for (Violation violation : violations) {
            if (findings.isNew(violation)) {
                findings.investigate(new Discovery(violation, plan, trace, false), scope.only() == null, this::rerun);
                judge = judge.knowing(findings.confirmed());
            }
        }
        return violations;
    }

    private List<Discovery> rerun(Plan plan) {
        Trace trace = runner.run(plan, judge);
        return trace.unstruck(plan).isEmpty()
                ? judge.violations(trace).stream()
                        .map(violation -> new Discovery(violation, plan, trace, false))
                        .toList()
                : List.of();
    }

    private void expand(Branch branch, Trace trace, Set<Signature> shown) {
        trace.attempts().stream()
                .filter(call -> !call.name().asksPool())
                .map(call -> call.name().target())
                .filter(scope.faulted().negate())
                .forEach(spared::add);
        Iterator<Branch> children = branch.children(trace, shown, scope);
        if (branch.plan().size() < scope.depth()) {
            frontier.add(children);
        } else {
            deeper = deeper || children.hasNext();
        }
    }

    private static Set<Signature> signatures(List<Violation> violations) {
        return violations.stream().map(Signature::of).collect(Collectors.toSet());
    }

    private Outcome outcome() {
        Map<Plan.Step, Outcome.Cell> cells = new LinkedHashMap<>();
        grid.forEach((step, shown) ->
                cells.put(step, new Outcome.Cell(!missed.contains(step), findings.matching(shown::contains))));
        return new Outcome(
                scope,
                rules,
                faultFree,
                trials,
                findings.matching(any -> true),
                List.copyOf(gaps),
                cells,
                spared,
                deeper,
                List.of());
    }
}
