package dev.aftermath.check;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.effect.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A usual write that failed, and a later one that landed at a party to which no fault-free run writes. */
record Failover(Attempt failed, Attempt instead) {

    static List<Failover> in(Trace trace, Set<String> usualTargets) {
        Set<Long> landedElsewhere = trace.changes().stream()
                .filter(change -> change.is(Origin.Trait.REMOTE)
                        && !usualTargets.contains(change.effect().target()))
                .map(Change::sent)
                .collect(toSet());
        return trace.attempts().stream()
                .filter(instead -> landedElsewhere.contains(instead.sent()))
                .flatMap(instead -> trace.attempts().stream()
                        .filter(call -> call.write() && call.failed() && call.sent() < instead.sent())
                        .filter(call -> usualTargets.contains(call.name().target()))
                        .map(failed -> new Failover(failed, instead)))
                .toList();
    }

    /** Then the second party stands in for the first. Any other request might as well be an alert. */
    boolean isTheSameRequest() {
        return failed.semantics()
                .retryKey(failed.call())
                .equals(instead.semantics().retryKey(instead.call()));
    }

    Stream<String> targets() {
        return Stream.of(failed.name().target(), instead.name().target());
    }
}
