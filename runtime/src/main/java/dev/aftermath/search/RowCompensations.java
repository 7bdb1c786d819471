package dev.aftermath.search;

import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Guesses which of the rows and mails that one server took were undone. It knows their tables, but not their ids or values. */
final class RowCompensations {
    private record Write(Committed effect, Attempt commit) {
        boolean is(Effect.Kind kind) {
            return effect.kind() == kind;
        }

        boolean sharesTableWith(Write other) {
            return effect.resource().equals(other.effect.resource());
        }

        CallRecord call() {
            return commit.call();
        }
    }

    private final Rules rules;
    private final Map<Rules.Place, Footprint> faultFree;
    private final NavigableSet<Long> faults;
    private final List<Write> standing = new ArrayList<>();
    // One repair may take many statements.
    private final Set<String> repaired = new HashSet<>();

    private RowCompensations(Trace trace, Rules rules, Map<Rules.Place, Footprint> faultFree) {
        this.rules = rules;
        this.faultFree = faultFree;
        faults = trace.attempts().stream()
                .filter(attempt -> attempt.fault() != null)
                .map(Attempt::sent)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The places that keep a write which nothing undid. */
    static Stream<Rules.Place> lacking(Trace trace, Rules rules, Map<Rules.Place, Footprint> faultFree) {
        Map<String, RowCompensations> byTarget = new HashMap<>();
        for (Entry entry : trace.effects(any -> true)) {
            if (entry.event() instanceof Committed effect && effect.ofRows()) {
                byTarget.computeIfAbsent(effect.target(), target -> new RowCompensations(trace, rules, faultFree))
                        .add(new Write(effect, trace.cause(effect)));
            }
        }
        return byTarget.values().stream()
                .flatMap(target -> target.standing.stream())
                .map(write -> rules.placeOf(write.effect()));
    }

    private void add(Write write) {
        Footprint usual = faultFree.getOrDefault(rules.placeOf(write.effect()), Footprint.NONE);
        boolean undoes = switch (write.effect().kind()) {
            case CREATE -> false;
            case UPDATE -> marksAsFailed(write);
            case CANCEL -> usual.cancels() ? takesBackInserts(write) : cascades(write);
        };
        // What the fault-free run never writes to, such as a log of errors, is no part of the work.
        if (!undoes && !usual.isEmpty()) {
            standing.add(write);
        }
    }

    /** As where a lock is given back. Any other such deletion is the work itself. */
    private boolean takesBackInserts(Write deletion) {
        return standing.removeIf(write -> write.is(Effect.Kind.CREATE) && write.sharesTableWith(deletion));
    }

    private boolean cascades(Write deletion) {
        takesBackInserts(deletion);
        standing.removeIf(write -> write.call().id() != deletion.call().id());
        return true;
    }

    /** An update that answers a fault stands for its table's earlier writes, and for the rows that were inserted with them. */
    private boolean marksAsFailed(Write update) {
        if (repaired.contains(update.effect().resource())) {
            return true;
        }
        Long fault = faults.lower(update.commit().sent());
        if (fault == null || !update.call().clientReply().accepts()) {
            return false;
        }
        List<Write> earlier = standing.stream()
                .filter(write -> write.sharesTableWith(update) && write.commit().sent() <= fault)
                .toList();
        if (earlier.isEmpty()
                || earlier.stream()
                        .anyMatch(write ->
                                write.effect().identity().equals(update.effect().identity()))) {
            return false;
        }
        Set<Long> commits = earlier.stream().map(write -> write.call().id()).collect(Collectors.toSet());
        standing.removeIf(write ->
                commits.contains(write.call().id()) && (write.is(Effect.Kind.CREATE) || write.sharesTableWith(update)));
        repaired.add(update.effect().resource());
        return true;
    }
}
