package dev.aftermath.search;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallName;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A plan, at its place in the tree of all plans.
 *
 * <p>A child faults one more call, and decides to spare every call that came before it. So no two branches reach one plan,
 * whatever the order of parallel calls, and no new fault gets in the way of an older one. The caller's repeat comes after all
 * calls.
 *
 * @param spared the calls that no plan below this one faults
 * @param inherited what its parent already showed
 */
record Branch(Plan plan, Set<CallName> spared, Set<Signature> inherited) {

    static final Branch ROOT = new Branch(Plan.NO_FAULTS, Set.of(), Set.of());

    /** The plans with one more step. They are made as they are asked for, and hold on to no history. */
    Iterator<Branch> children(Trace trace, Set<Signature> shown, Scope scope) {
        List<Attempt> open = trace.attempts().stream()
                .filter(call -> call.fault() == null && call.named().faultable() && !spared.contains(call.name()))
                .filter(call -> PlannedFault.asksPool(call.name())
                        || scope.faulted().test(call.name().target()))
                .toList();
        List<CallName> names = open.stream().map(Attempt::name).toList();
        List<List<Plan.Step>> offers = new ArrayList<>();
        open.forEach(call -> offers.add(scope.catalog().offers().apply(call, trace).stream()
                .<Plan.Step>map(fault -> new Plan.Inject(fault, call.name()))
                .toList()));
        if (scope.catalog().repeats() && !plan.repeats() && succeededUnderThePlan(trace)) {
            offers.add(List.of(new Plan.Repeat()));
        }
        return IntStream.range(0, offers.size())
                .boxed()
                .flatMap(i -> {
                    Set<CallName> passed = new HashSet<>(spared);
                    passed.addAll(names.subList(0, i));
                    return offers.get(i).stream().map(step -> new Branch(plan.and(step), passed, shown));
                })
                .iterator();
    }

    private static boolean succeededUnderThePlan(Trace trace) {
        return trace.accepted()
                && trace.attempts().stream().allMatch(call -> call.named().faultable() || !call.awaited());
    }
}
