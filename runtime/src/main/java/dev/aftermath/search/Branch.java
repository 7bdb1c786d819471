package dev.aftermath.search;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallName;
import dev.aftermath.trial.Offers;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan, at its place in the tree of all plans.
 *
 * <p>A child faults one more call, and decides to spare every call that came before it. So no two branches reach one plan,
 * whatever the order of parallel calls, and no new fault gets in the way of an older one. What needs no call comes
 * after all calls.
 *
 * @param spared the calls that no plan below this one faults
 * @param inherited what its parent already showed
 */
record Branch(Plan plan, Set<CallName> spared, Set<Signature> inherited) {

    private static final int RANKS = 3;

    static final Branch ROOT = new Branch(Plan.NO_FAULTS, Set.of(), Set.of());

    /** The plans with one more step. They are made as they are asked for, and hold on to no history. */
    Iterator<Branch> children(Trace trace, Set<Signature> shown, Scope scope, Offers others) {
        List<Attempt> open = trace.attempts().stream()
                .filter(call -> call.fault() == null && call.named().faultable() && !spared.contains(call.name()))
                .filter(call -> PlannedFault.asksPool(call.name())
                        || scope.faulted().test(call.name().target()))
                .toList();
        List<CallName> names = open.stream().map(Attempt::name).toList();
        List<List<Plan.Step>> offers = new ArrayList<>();
        for (Attempt call : open) {
            Stream<Plan.Step> faults = scope.catalog().offers().apply(call, trace).stream()
                    .map(fault -> new Plan.Inject(fault, call.name()));
            boolean isFree =
                    plan.steps().stream().noneMatch(step -> step.place().equals(Optional.of(call.name())));
            offers.add(
                    isFree
                            ? Stream.concat(
                                            faults,
                                            others.at(call, plan, trace).stream()
                                                    .filter(scope.catalog()::has))
                                    .toList()
                            : List.of());
        }
        if (succeededUnderThePlan(trace)) {
            offers.add(others.after(plan, trace).stream()
                    .filter(scope.catalog()::has)
                    .filter(step -> step.place()
                            .map(CallName::target)
                            .map(scope.faulted()::test)
                            .orElse(true))
                    .toList());
        }
        return IntStream.range(0, RANKS)
                .boxed()
                .flatMap(rank -> IntStream.range(0, offers.size()).boxed().flatMap(i -> {
                    Set<CallName> passed = new HashSet<>(spared);
                    passed.addAll(names.subList(0, i));
                    return offers.get(i).stream()
                            .filter(step -> rank(step) == rank)
                            .map(step -> new Branch(plan.and(step), passed, shown));
                }))
                .iterator();
    }

    /** A bug that a fault shows is told best by that fault, so races come after all faults, and crashes last. */
    private static int rank(Plan.Step step) {
        return step instanceof Plan.Race ? 1 : step.crashes() ? 2 : 0;
    }

    private static boolean succeededUnderThePlan(Trace trace) {
        return trace.accepted()
                && trace.attempts().stream().allMatch(call -> call.named().faultable() || !call.awaited());
    }
}
