package dev.aftermath.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the fault-free runs do to one place. Whatever differs between them is noise. */
final class Expectation {

    /** How a field compares. */
    private enum Rule {
        /** It ends with the same value. */
        VALUE,
        /** It changes by the same amount. */
        DELTA,
        /** It changes by an amount of its own each time, which must not be applied twice. */
        AMOUNT,
        /** It is written, with a value of its own each time. */
        NOISE,
        /** It holds the key of a record that the run made. */
        REFERENCE,
        /** It holds a time, which may not have moved between two writes, but must not be extended twice. */
        TIME
    }

    /**
     * A field that ends otherwise than in the fault-free runs.
     *
     * @param byValue whether the fault-free runs agree on its value
     * @param omitted whether it only lacks an update, and holds nothing that they never give it
     */
    record Mismatch(
            String field,
            NetChange.Value expected,
            NetChange.Value actual,
            boolean byDelta,
            boolean byValue,
            boolean omitted) {}

    private final List<NetChange> all;
    private final List<NetChange> written;
    private final Map<String, Rule> rules = new HashMap<>();
    private final Map<String, Set<String>> passed = new HashMap<>();
    private final Map<String, Long> minutesAhead = new HashMap<>();
    private final Set<String> telling = new HashSet<>();
    private final boolean steady;
    private final boolean mayCache;

    Expectation(Rules.Place place, List<State> runs) {
        all = runs.stream()
                .map(run -> run.at(place))
                .max(Comparator.comparing(List::size))
                .orElseThrow();
        written = all.stream().filter(NetChange::existsAfter).toList();
        mayCache = runs.stream().anyMatch(State::mayCache);
        steady = runs.stream().map(run -> counts(run.at(place))).distinct().count() == 1;
        written.stream().flatMap(NetChange::touchedFields).distinct().forEach(field -> learn(field, place, runs));
        written.forEach(record -> telling.addAll(tellingFields(record)));
    }

    /** Those that expire may be there in one run and gone in the next. */
    private static List<Long> counts(List<NetChange> records) {
        return List.of(
                records.stream()
                        .filter(record -> record.existsAfter() && !record.expires())
                        .count(),
                records.stream().filter(NetChange::removed).count());
    }

    private void learn(String field, Rules.Place place, List<State> runs) {
        List<List<NetChange.Value>> byRun = runs.stream()
                .map(run -> run.at(place).stream()
                        .map(record -> record.value(field))
                        .filter(NetChange.Value::touched)
                        .toList())
                .toList();
        List<NetChange.Value> values = byRun.stream().flatMap(List::stream).toList();
        passed.put(
                field, values.stream().flatMap(value -> value.passed().stream()).collect(toSet()));
        if (byRun.stream().map(List::size).distinct().count() > 1) {
            return;
        }
        boolean sameValues = agree(byRun, NetChange.Value::after);
        if (values.stream().allMatch(Expectation::isTime)) {
            rules.put(field, Rule.TIME);
            written.forEach(record -> minutesAhead.merge(field, record.minutesAhead(field), Math::max));
        } else if (runs.stream().allMatch(run -> holdsIssuedIds(field, run, place, sameValues))) {
            boolean refers = !sameValues
                    && runs.stream()
                            .flatMap(run -> run.at(place).stream())
                            .allMatch(record -> !record.value(field).touched() || record.pointsToANewRecord(field));
            rules.put(field, refers ? Rule.REFERENCE : Rule.NOISE);
        } else if (values.stream().allMatch(value -> value.delta() != null && !Values.isStatus(field, value.after()))
                && agree(byRun, value -> String.valueOf(value.delta()))) {
            rules.put(field, Rule.DELTA);
        } else if (sameValues) {
            rules.put(field, Rule.VALUE);
        } else {
            boolean movesOnce = values.stream().allMatch(value -> value.delta() != null && value.repeatedMoves() == 0);
            rules.put(field, movesOnce ? Rule.AMOUNT : Rule.NOISE);
        }
    }

    private static boolean agree(List<List<NetChange.Value>> byRun, Function<NetChange.Value, String> aspect) {
        return byRun.stream()
                        .map(values -> values.stream().map(aspect).sorted().toList())
                        .distinct()
                        .count()
                == 1;
    }

    /** A number that falls is an amount, however much it looks like a time. */
    private static boolean isTime(NetChange.Value value) {
        return Values.isTime(value.after())
                && (value.delta() == null || value.delta().signum() > 0);
    }

    /** A sequence may start afresh in each trial, and still skip a number after a rollback. */
    private static boolean holdsIssuedIds(String field, State run, Rules.Place place, boolean sameValues) {
        boolean named = field.toLowerCase(Locale.ROOT).endsWith("id");
        return run.at(place).stream()
                .filter(record -> record.value(field).touched())
                .allMatch(record -> {
                    String value = record.value(field).after();
                    return run.isIssued(value)
                            && (named || !sameValues || value.equals(record.id().issued()));
                });
    }

    /** Whether every run writes and removes as many records. */
    boolean isSteady() {
        return steady;
    }

    boolean mayBeMissing(NetChange record) {
        return record.expires() && (mayCache || record.isLease());
    }

    /** The change by which a message names this place. */
    Change sample() {
        return all.get(0).first();
    }

    List<NetChange> written() {
        return written;
    }

    List<NetChange> removed() {
        return all.stream().filter(NetChange::removed).toList();
    }

    /** Equal for two records that end the same, but for noise. */
    List<String> signature(NetChange record) {
        Stream<String> overwritten = record.changedFields()
                .filter(field ->
                        !passed.containsKey(field) && record.value(field).overwritten());
        return Stream.concat(record.touchedFields().filter(rules::containsKey), overwritten)
                .sorted()
                .map(field -> field + "="
                        + switch (rules.getOrDefault(field, Rule.VALUE)) {
                            case VALUE -> record.value(field).after();
                            case DELTA -> String.valueOf(record.value(field).delta());
                            case AMOUNT ->
                                record.value(field).after().isEmpty()
                                        ? ""
                                        : "*" + record.value(field).repeatedMoves();
                            case NOISE -> record.value(field).after().isEmpty() ? "" : "*";
                            case REFERENCE -> Boolean.toString(record.pointsToANewRecord(field));
                            case TIME ->
                                record.value(field).after().isEmpty()
                                        ? ""
                                        : "*" + Math.max(1, record.value(field).extensions())
                                                + liesTooFarAhead(record, field);
                        })
                .toList();
    }

    /** Whether a deadline is an order of magnitude further off than usual, as where milliseconds were taken for seconds. */
    private boolean liesTooFarAhead(NetChange record, String field) {
        long usual = minutesAhead.getOrDefault(field, 0L);
        return usual > 0 && record.minutesAhead(field) > 10 * usual;
    }

    /** Compares the fields that a fault-free record changes. Failure paths may write any other, if no value is lost. */
    List<Mismatch> mismatches(NetChange expected, NetChange actual) {
        boolean eitherIsNew = !expected.existedBefore() || !actual.existedBefore();
        boolean updated = expected.existedBefore() || expected.steps().size() > 1;
        List<Mismatch> mismatches = new ArrayList<>();
        expected.touchedFields().filter(rules::containsKey).forEach(field -> {
            NetChange.Value wanted = expected.value(field);
            NetChange.Value got = actual.value(field);
            Rule rule = requireNonNull(rules.get(field));
            boolean same = switch (rule) {
                // A random key may look like a number or a word in one run, and so keep its value there.
                case VALUE ->
                    wanted.after().equals(got.after())
                            || (wanted.after().equals("{id}") && actual.pointsToANewRecord(field));
                case DELTA ->
                    (wanted.after().isEmpty() == got.after().isEmpty()
                                    && String.valueOf(wanted.delta()).equals(String.valueOf(got.delta())))
                            || (eitherIsNew && wanted.after().equals(got.after()));
                case AMOUNT -> got.changed() == wanted.changed() && got.repeatedMoves() == 0;
                case NOISE -> got.changed() == wanted.changed();
                case REFERENCE -> expected.pointsToANewRecord(field) == actual.pointsToANewRecord(field);
                case TIME ->
                    !got.after().isEmpty()
                            && got.extensions() <= Math.max(1, wanted.extensions())
                            && !liesTooFarAhead(actual, field);
            };
            if (!same) {
                boolean byDelta = rule == Rule.DELTA && !eitherIsNew;
                // A value that was right, and was then overwritten, is no omission.
                boolean undone = wanted.changed() && got.passed().contains(wanted.after());
                boolean omitted = updated
                        && (!got.touched()
                                || (byDelta
                                        ? !got.changed()
                                        : !undone && wanted.passed().contains(got.after())));
                mismatches.add(
                        new Mismatch(field, wanted, got, byDelta, rule == Rule.VALUE || rule == Rule.DELTA, omitted));
            }
        });
        actual.changedFields()
                .filter(field -> passed.containsKey(field)
                        ? isMeantForAnother(field, expected, actual)
                        : !eitherIsNew && actual.value(field).overwritten())
                .filter(field -> !actual.value(field)
                        .after()
                        .equals(expected.value(field).after()))
                .forEach(field -> mismatches.add(
                        new Mismatch(field, expected.value(field), actual.value(field), false, true, false)));
        return mismatches;
    }

    /** Whether a field got the very value that the fault-free runs give it only in another record. */
    private boolean isMeantForAnother(String field, NetChange expected, NetChange actual) {
        return rules.containsKey(field)
                && !expected.value(field).touched()
                && written.stream()
                        .anyMatch(other -> other.existedBefore()
                                && other.value(field).changed()
                                && other.value(field)
                                        .after()
                                        .equals(actual.value(field).after()));
    }

    /** Whether a record shows the operation's work: it is new, or it changed in a field that tells of that work. */
    boolean showsWork(NetChange record) {
        return !written.isEmpty()
                && (!record.existedBefore() || record.changedFields().anyMatch(telling::contains));
    }

    /** Whether a sandbox's record has had an action, such as a refund, that no fault-free run takes. */
    boolean hadUnusualAction(NetChange record) {
        return record.changedFields()
                .anyMatch(field -> field.startsWith(Values.ACTIONS + ".") && !passed.containsKey(field));
    }

    /** Whether a record will now stay for ever, where each that the fault-free runs write expires. */
    boolean hasLostItsExpiry(NetChange record) {
        return !written.isEmpty()
                && !record.expires()
                && written.stream().allMatch(NetChange::expires)
                && record.steps().stream().anyMatch(step -> step.is(Origin.Trait.EXPIRING));
    }

    /** A record's steady fields tell of the work. Where it has none, so does any but a time that merely moves on. */
    private List<String> tellingFields(NetChange record) {
        List<String> fields = record.touchedFields().filter(rules::containsKey).toList();
        List<String> steady = fields.stream()
                .filter(field -> rules.get(field) == Rule.VALUE || rules.get(field) == Rule.DELTA)
                .toList();
        return steady.isEmpty()
                ? fields.stream()
                        .filter(field -> rules.get(field) != Rule.TIME
                                || record.value(field).before().isEmpty())
                        .toList()
                : steady;
    }

    /**
     * Whether a record says that its work failed: by a word that no fault-free run gives that field or, if it is new, by a
     * field that none of them writes. What an inferred record held before is unknown, so any rewrite may have restored it.
     */
    boolean isMarkedAsFailed(NetChange record) {
        RecordChange last = record.last().effect();
        boolean rewritten = last.inferred()
                && !last.before().isMissingNode()
                && !last.before().equals(last.after());
        return (rewritten
                        && written.stream()
                                .noneMatch(expected ->
                                        mismatches(expected, record).stream().allMatch(Mismatch::omitted)))
                || record.changedFields().anyMatch(field -> {
                    Set<String> usual = passed.get(field);
                    String value = record.value(field).after();
                    return usual == null
                            ? !record.existedBefore() && !written.isEmpty() && !field.contains("[")
                            : rules.get(field) == Rule.VALUE && Values.isStatus(field, value) && !usual.contains(value);
                });
    }

    /** Whether a new record stopped short of where the fault-free ones end. An old one that is left halfway is still taken. */
    boolean isUnfinished(NetChange record) {
        return !record.existedBefore()
                && written.stream()
                        .allMatch(expected -> mismatches(expected, record).stream()
                                .anyMatch(mismatch -> mismatch.omitted()
                                        || (rules.get(mismatch.field()) == Rule.VALUE
                                                && Values.isStatus(
                                                        mismatch.field(),
                                                        mismatch.expected().after()))));
    }
}
