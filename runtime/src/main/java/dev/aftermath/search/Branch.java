package dev.aftermath.search;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A plan, at its place in the tree of all plans.
 *
 * <p>A child faults one more call, and decides to spare every call that came before it. So no two branches reach one
 * plan, whatever the order of parallel calls, and no new fault gets in the way of an older one.
 *
 * @param spared the calls that no plan below this one faults
 * @param inherited what its parent already showed
 */
record Branch(Plan plan, Set<CallName> spared, Set<Signature> inherited) {
    static final Branch ROOT = new Branch(Plan.NO_FAULTS, Set.of(), Set.of());

    /** The plans with one more fault. They are made as they are asked for, and hold on to no history. */
    Iterator<Branch> children(Trace trace, Set<Signature> shown, Scope scope) {
        List<Attempt> open = trace.attempts().stream()
                .filter(call -> call.fault() == null
                        && !spared.contains(call.name())
                        && (call.name().asksPool()
                                || scope.faulted().test(call.name().target())))
                .toList();
        List<CallName> names = open.stream().map(Attempt::name).toList();
        List<List<PlannedFault>> offers =
                open.stream().map(scope.menu()::offers).toList();
        return IntStream.range(0, names.size())
                .boxed()
                .flatMap(i -> {
                    Set<CallName> passed = new HashSet<>(spared);
                    passed.addAll(names.subList(0, i));
                    return offers.get(i).stream()
                            .map(mishap -> new Branch(plan.and(new Plan.Step(mishap, names.get(i))), passed, shown));
                })
                .iterator();
    }
}
