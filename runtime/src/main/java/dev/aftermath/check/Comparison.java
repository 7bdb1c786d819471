package dev.aftermath.check;

import dev.aftermath.effect.Origin;
import dev.aftermath.effect.Values;
import dev.aftermath.redact.Secrets;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trial's state beside the baseline's, place by place. A place that only failure paths write is not compared. */
final class Comparison {

    private final Map<Rules.Place, Expectation> baseline;
    private final State state;
    private final Compensations compensations;

    Comparison(Map<Rules.Place, Expectation> baseline, State state, Rules rules) {
        this.baseline = baseline;
        this.state = state;
        compensations = new Compensations(baseline, state, rules);
    }

    /** How the state falls short of a success, or goes beyond one. */
    List<Difference> differences() {
        List<Difference> differences = new ArrayList<>(compensations.repeated());
        baseline.forEach((place, expected) -> {
            compareWrites(place, expected, differences);
            compareRemovals(place, expected, differences);
            List<NetChange> lost = lost(place, expected);
            lost.stream()
                    .findFirst()
                    .map(NetChange::last)
                    .ifPresent(removal -> differences.add(Difference.of(
                            Difference.Type.WRONG,
                            removal,
                            removal.effect().resource() + " had lost a record that was there before",
                            lost)));
        });
        return differences;
    }

    private List<NetChange> standing(Rules.Place place) {
        return state.at(place).stream()
                .filter(record -> record.existsAfter() && !compensations.covers(record))
                .toList();
    }

    private void compareWrites(Rules.Place place, Expectation expected, List<Difference> differences) {
        List<NetChange> standing = standing(place);
        Map<List<String>, Deque<NetChange>> wanted = new LinkedHashMap<>();
        expected.written()
                .forEach(record -> wanted.computeIfAbsent(expected.signature(record), first -> new ArrayDeque<>())
                        .add(record));
        List<NetChange> others = new ArrayList<>();
        for (NetChange record : standing) {
            Deque<NetChange> alike = wanted.get(expected.signature(record));
            if (alike == null || alike.poll() == null) {
                others.add(record);
            }
        }
        List<NetChange> missing = new ArrayList<>();
        for (NetChange record : wanted.values().stream().flatMap(Deque::stream).toList()) {
            Optional<NetChange> nearest = others.stream()
                    .min(Comparator.comparing(
                            other -> expected.mismatches(record, other).size()));
            if (nearest.isPresent()) {
                others.remove(nearest.get());
                List<Expectation.Mismatch> mismatches = expected.mismatches(record, nearest.get());
                // A lease that was never marked as done frees itself.
                boolean runsOut =
                        nearest.get().isLease() && mismatches.stream().allMatch(Expectation.Mismatch::omitted);
                differences.addAll(runsOut ? List.of() : inFields(nearest.get(), mismatches));
            } else if (!expected.mayBeMissing(record)) {
                missing.add(record);
            }
        }
        if (!missing.isEmpty()) {
            String noun = missing.get(0).existedBefore() ? "write" : "live record";
            differences.add(Difference.of(
                    Difference.Type.MISSING, missing.get(0).first(), "had " + fewer(missing.size(), noun), List.of()));
        }
        surplus(place, expected, standing, others).ifPresent(differences::add);
    }

    private static List<Difference> inFields(NetChange record, List<Expectation.Mismatch> mismatches) {
        List<Expectation.Mismatch> wrong =
                mismatches.stream().filter(mismatch -> !mismatch.omitted()).toList();
        List<String> places = mismatches.stream()
                .map(mismatch -> record.first().place() + "." + mismatch.field().replaceFirst("\\[.*", ""))
                .distinct()
                .toList();
        if (!wrong.isEmpty()) {
            return List.of(new Difference(
                    Difference.Type.WRONG, record.last(), describe(record, wrong.get(0)), record.entries(), places));
        }
        return mismatches.stream()
                .limit(1)
                .map(mismatch -> new Difference(
                        Difference.Type.UNFINISHED,
                        record.last(),
                        "lacked the update of '" + mismatch.field() + "' that the fault-free run makes",
                        record.entries(),
                        places))
                .toList();
    }

    private static String describe(NetChange record, Expectation.Mismatch mismatch) {
        String field = mismatch.field();
        String name = field.endsWith("[]")
                ? "the length of " + record.last().effect().resource() + "." + field.replace("[]", "")
                : record.last().effect().resource() + "." + field;
        if (!mismatch.expected().touched()) {
            return name + " went from " + shown(field, mismatch.actual().before()) + " to "
                    + shown(field, mismatch.actual().after()) + ", where the fault-free run leaves it alone";
        }
        if (State.differOnlyInTheCaller(
                mismatch.actual().after(), mismatch.expected().after())) {
            return name + " holds the other caller's id";
        }
        if (!mismatch.byDelta()
                && mismatch.actual().repeatedMoves() > mismatch.expected().repeatedMoves()) {
            return name + " was changed by the same amount more often than in the fault-free run";
        }
        if (mismatch.actual().extensions() > 1) {
            return name + " was extended " + mismatch.actual().extensions() + " times, to "
                    + shown(field, mismatch.actual().after());
        }
        if (Values.isTime(mismatch.actual().after()) && !mismatch.byValue()) {
            return name + " lies " + record.minutesAhead(field)
                    + " minutes ahead, which is over ten times as far as in the fault-free run";
        }
        if (!mismatch.byValue() || mismatch.expected().after().equals("{id}")) {
            return name + " is " + shown(field, mismatch.actual().after())
                    + ", where each fault-free run gives it a value of its own";
        }
        BigDecimal got = mismatch.actual().delta();
        BigDecimal wanted = mismatch.expected().delta();
        if (mismatch.byDelta() && got != null && wanted != null) {
            String moved = name + " " + direction(got) + " by " + got.abs().toPlainString();
            String amount = "by " + wanted.abs().toPlainString();
            return wanted.signum() * got.signum() < 0
                    ? moved + ", where in the fault-free run it " + direction(wanted) + " " + amount
                    : moved + ", and not " + amount + " as in the fault-free run";
        }
        String actual = shown(field, mismatch.actual().after());
        String usual = shown(field, mismatch.expected().after());
        return actual.equals(usual)
                ? name + " holds another value than in the fault-free run (both are masked, and a check can read them)"
                : name + " is " + actual + ", and not " + usual + " as in the fault-free run";
    }

    private static String direction(BigDecimal delta) {
        return delta.signum() < 0 ? "fell" : "rose";
    }

    private static String shown(String field, String value) {
        if (value.isEmpty()) {
            return "empty";
        }
        String text = Secrets.field(field, value);
        return Character.isLetter(text.charAt(0)) ? "'" + text + "'" : text;
    }

    /** A record beyond the expected ones is no duplicate where it tells of an attempt that failed before the one that worked. */
    private Optional<Difference> surplus(
            Rules.Place place, Expectation expected, List<NetChange> standing, List<NetChange> others) {
        if (expected.written().isEmpty()) {
            // Where one attempt did clean up after itself, what an abandoned one left may expire.
            boolean cleanedUp =
                    state.at(place).stream().anyMatch(record -> !record.existedBefore() && !record.existsAfter());
            List<NetChange> left = others.stream()
                    .filter(record -> !record.isLease()
                            && !(cleanedUp && record.expires())
                            && (!record.existedBefore() && expected.removed().isEmpty()))
                    .toList();
            return left.stream()
                    .findFirst()
                    .map(record -> Difference.of(
                            Difference.Type.UNFINISHED,
                            record.last(),
                            "still had a record that the fault-free run removes",
                            left));
        }
        long newest = standing.stream()
                .mapToLong(record -> record.first().seq())
                .max()
                .orElse(0);
        List<NetChange> extra = others.stream()
                .filter(record -> expected.showsWork(record) && !record.isLease())
                .filter(record -> !(expected.isMarkedAsFailed(record)
                        && (record.first().seq() < newest || record.steps().size() > 1)))
                .toList();
        if (extra.isEmpty()) {
            return Optional.empty();
        }
        int wanted = expected.written().size();
        // Whichever landed first, it is one mistake: the finding goes to the target that is listed later.
        Change named = Stream.concat(extra.stream(), standing.stream())
                .map(NetChange::first)
                .max(Comparator.comparing(
                        change -> place.targets().indexOf(change.effect().target())))
                .orElseThrow();
        String where = place.targets().size() > 1
                ? String.join(" and ", place.targets()) + ", which are interchangeable, got "
                : named.effect().resource() + " got ";
        return Optional.of(Difference.of(
                Difference.Type.SURPLUS,
                named,
                where + (wanted + extra.size()) + (extra.get(0).existedBefore() ? " records updated" : " records")
                        + ", where the fault-free run writes " + wanted,
                standing));
    }

    private void compareRemovals(Rules.Place place, Expectation expected, List<Difference> differences) {
        List<NetChange> wanted = expected.removed();
        List<NetChange> removed =
                state.at(place).stream().filter(NetChange::removed).toList();
        if (removed.size() < wanted.size()) {
            differences.add(Difference.of(
                    Difference.Type.MISSING,
                    wanted.get(0).last(),
                    "had "
                            + fewer(
                                    wanted.size() - removed.size(),
                                    wanted.get(0).last().is(Origin.Trait.REMOTE) ? "cancellation" : "deletion"),
                    List.of()));
        } else if (removed.size() > wanted.size()
                && !wanted.isEmpty()
                && !wanted.get(0).expires()) {
            Change last = removed.get(removed.size() - 1).last();
            differences.add(Difference.of(
                    Difference.Type.SURPLUS,
                    last,
                    last.effect().resource() + " lost " + removed.size() + " records, where the fault-free run removes "
                            + wanted.size(),
                    removed));
        }
    }

    /** The earlier records that are gone from a place where the fault-free runs only write. */
    private List<NetChange> lost(Rules.Place place, Expectation expected) {
        boolean onlyWrites = expected.removed().isEmpty() && !expected.written().isEmpty();
        return state.at(place).stream()
                .filter(record -> onlyWrites
                        && record.removed()
                        && !record.expires()
                        && !record.last().effect().inferred())
                .toList();
    }

    private static String fewer(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s") + " fewer than in the fault-free run";
    }

    /**
     * The records that look like a success: what a failure must not leave. Each list is one place's.
     *
     * @param needed whether a removed record that would have expired anyway was more than a cache
     */
    List<List<NetChange>> leftovers(Predicate<NetChange> needed) {
        List<List<NetChange>> leftovers = new ArrayList<>();
        baseline.forEach((place, expected) -> {
            List<NetChange> standing = standing(place);
            List<NetChange> left = new ArrayList<>(standing.stream()
                    .filter(record -> (expected.showsWork(record) || expected.hasLostItsExpiry(record))
                            && (!record.expires() || replacesACachedValue(record, expected))
                            && !compensations.tellsOfFailure(record))
                    .toList());
            left.addAll(lost(place, expected));
            if (!expected.removed().isEmpty()) {
                // A record that was put back may have a new key.
                long restored = expected.written().isEmpty()
                        ? standing.stream()
                                .filter(record -> !record.existedBefore())
                                .count()
                        : 0;
                state.at(place).stream()
                        .filter(record -> record.removed() && (!record.expires() || needed.test(record)))
                        .skip(restored)
                        .forEach(left::add);
            }
            if (!left.isEmpty()) {
                leftovers.add(left);
            }
        });
        return leftovers;
    }

    /** A key that was there holds what a success puts in it, and does more than count requests. */
    private static boolean replacesACachedValue(NetChange record, Expectation expected) {
        return record.existedBefore()
                && !record.isLease()
                && expected.written().stream()
                        .anyMatch(usual -> record.changedFields()
                                .filter(field -> record.value(field).overwritten()
                                        && !countsDown(record.value(field).delta()))
                                .anyMatch(field -> record.value(field)
                                        .after()
                                        .equals(usual.value(field).after())));
    }

    private static boolean countsDown(@Nullable BigDecimal delta) {
        return delta != null && delta.compareTo(BigDecimal.ONE.negate()) == 0;
    }

    /** Whether the application took some of its work back, or marked it as failed. */
    boolean showsGivingUp() {
        return compensations.any();
    }
}
