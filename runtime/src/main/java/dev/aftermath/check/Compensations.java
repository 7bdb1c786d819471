package dev.aftermath.check;

import dev.aftermath.effect.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one meaning of "undone". A record is undone where a later write that is no part of the fault-free work names it, or
 * is declared to undo it, or where it is a part of a record that was removed or undone. Any other write is no excuse.
 */
final class Compensations {

    private static final Pattern AMOUNT = Pattern.compile("(?i).*(amount|cents|total|quantity|qty|points)(\\.value)?");

    private final Map<Rules.Place, Expectation> baseline;
    private final Rules rules;
    private final List<NetChange> records;
    private final Set<NetChange> undone = new HashSet<>();
    private final Set<NetChange> compensating = new HashSet<>();
    private final Map<NetChange, Map<String, BigDecimal>> returned = new HashMap<>();
    private final List<Difference> repeated = new ArrayList<>();
    private @Nullable List<NetChange> failed;

    Compensations(Map<Rules.Place, Expectation> baseline, State state, Rules rules) {
        this.baseline = baseline;
        this.rules = rules;
        records = state.records();
        for (NetChange record : records) {
            if (!record.existsAfter() && record.last().is(Origin.Trait.REMOTE)) {
                undone.addAll(earlier(record, part -> part.isPartOf(record)));
            }
            Expectation expected = expected(record);
            if (expected != null && expected.hadUnusualAction(record)) {
                undone.add(record);
            }
            rules.undoings().stream()
                    .filter(undoing ->
                            record.steps().stream().anyMatch(undoing.operation()::covers) && !isUsual(record))
                    .findFirst()
                    .ifPresentOrElse(
                            undoing -> undo(
                                    record,
                                    earlier(record, other -> undoing.undone().covers(other.first()))),
                            () -> undoByName(record));
        }
    }

    private @Nullable Expectation expected(NetChange record) {
        return baseline.get(rules.placeOf(record.first().effect()));
    }

    private boolean isUsual(NetChange record) {
        Expectation expected = expected(record);
        return expected != null
                && expected.written().stream()
                        .anyMatch(usual -> expected.mismatches(usual, record).isEmpty());
    }

    /** In the application's own stores a row that refers to another is as likely to be a log, and their state tells the truth. */
    private void undoByName(NetChange write) {
        if (write.existsAfter() && write.last().is(Origin.Trait.REMOTE) && expected(write) == null) {
            String target = write.last().effect().target();
            undo(
                    write,
                    earlier(write, other -> other.first().effect().target().equals(target) && write.refersTo(other)));
        }
    }

    /** The fault-free work that came before a write, the latest first. */
    private List<NetChange> earlier(NetChange write, Predicate<NetChange> wanted) {
        return records.stream()
                .filter(other ->
                        other != write && other.first().seq() < write.last().seq())
                .filter(other -> expected(other) != null && !compensating.contains(other) && wanted.test(other))
                .sorted(Comparator.comparing((NetChange other) -> !write.refersTo(other))
                        .thenComparing(other -> -other.first().seq()))
                .toList();
    }

    private void undo(NetChange write, List<NetChange> candidates) {
        Optional<NetChange> standing =
                candidates.stream().filter(record -> !undone.contains(record)).findFirst();
        if (standing.isPresent() && leavesARest(write, standing.get())) {
            compensating.add(write);
            return;
        }
        if (standing.isPresent()) {
            undone.add(standing.get());
            undone.addAll(
                    earlier(write, other -> other.last().is(Origin.Trait.REMOTE) && other.refersTo(standing.get())));
        } else if (!candidates.isEmpty() && compensating.stream().anyMatch(other -> isSameKind(other, write))) {
            repeated.add(Difference.of(
                    Difference.Type.SURPLUS,
                    write.first(),
                    "A record of " + candidates.get(0).first().effect().resource() + " was undone twice by "
                            + write.first().place(),
                    List.of(candidates.get(0), write)));
        }
        if (!candidates.isEmpty()) {
            compensating.add(write);
        }
    }

    /** Takes a write's amounts off those of the record that it undoes, as a partial refund does. */
    private boolean leavesARest(NetChange write, NetChange record) {
        boolean rest = false;
        for (String field :
                write.changedFields().filter(AMOUNT.asMatchPredicate()).toList()) {
            BigDecimal back = write.value(field).delta();
            BigDecimal whole = record.value(field).delta();
            if (back != null && whole != null) {
                BigDecimal sofar = returned.computeIfAbsent(record, first -> new HashMap<>())
                        .merge(field, back.abs(), BigDecimal::add);
                rest |= sofar.compareTo(whole.abs()) < 0;
            }
        }
        return rest;
    }

    private static boolean isSameKind(NetChange one, NetChange other) {
        return one.first().place().equals(other.first().place());
    }

    /** Whether a record was undone, or is the write that undid another. */
    boolean covers(NetChange record) {
        return undone.contains(record) || compensating.contains(record);
    }

    List<Difference> repeated() {
        return repeated;
    }

    /** Whether a record ends otherwise than a success does, or was made as a part of one that does, as an order's lines are. */
    boolean tellsOfFailure(NetChange record) {
        if (failed == null) {
            failed = records.stream().filter(this::endsAsAFailure).toList();
        }
        return failed.stream()
                .anyMatch(whole -> whole == record
                        || record.isPartOf(whole)
                        || (!record.existedBefore()
                                && record.first().effect().callId()
                                        == whole.first().effect().callId()
                                && record.refersTo(whole)));
    }

    /** Another party holds on to an unfinished record, such as a reservation, until it is told otherwise. */
    private boolean endsAsAFailure(NetChange record) {
        Expectation expected = expected(record);
        return expected != null
                && record.existsAfter()
                && !expected.written().isEmpty()
                && (expected.isMarkedAsFailed(record)
                        || (!record.last().is(Origin.Trait.REMOTE) && expected.isUnfinished(record)));
    }

    /** Whether any record that a success leaves was taken back, or marked as failed. */
    boolean any() {
        return !undone.isEmpty()
                || records.stream().anyMatch(record -> {
                    Expectation expected = expected(record);
                    return expected != null
                            && !expected.written().isEmpty()
                            && (record.existsAfter()
                                    ? expected.isMarkedAsFailed(record)
                                    : !record.existedBefore() && !record.expires());
                });
    }
}
