package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a trial did to one record, in terms that compare across trials. */
final class NetChange {

    /**
     * One field's part in it. A missing value is empty.
     *
     * @param delta by how much the trial's own steps changed it, where it is a number
     * @param passed every value that it had on the way
     * @param moves the amounts by which the steps changed it, less those that a later step took back
     * @param extensions how many steps moved it on by a minute or more, where it is a time, less those that moved it back
     */
    record Value(
            String before,
            String after,
            @Nullable BigDecimal delta,
            Set<String> passed,
            List<BigDecimal> moves,
            int extensions) {

        static final Value NONE = new Value("", "", BigDecimal.ZERO, Set.of(), List.of(), 0);

        /** Whether it was ever written, even if it ends as it began. */
        boolean touched() {
            return passed.size() > 1;
        }

        /** How often a step changed it by the same amount as an earlier one. */
        int repeatedMoves() {
            return moves.size() - Set.copyOf(moves).size();
        }

        /** Whether a value that it had is lost. Not so where a flag is raised, a counter counts or a time moves on. */
        boolean overwritten() {
            boolean counts = !moves.isEmpty() && moves.stream().allMatch(BigDecimal.ONE::equals);
            return changed() && !before.isEmpty() && !before.equals("false") && !counts && !Values.isTime(before);
        }

        boolean changed() {
            return delta == null ? !before.equals(after) : delta.signum() != 0 || before.isEmpty() != after.isEmpty();
        }
    }

    private final List<Change> steps;
    private final Map<String, Value> values = new LinkedHashMap<>();

    private final Predicate<String> isNewKey;

    /**
     * @param placeholders takes out of a text the ids that differ from trial to trial
     * @param isNewKey whether a value is the key of a record that the trial made
     */
    NetChange(List<Change> steps, Rules rules, UnaryOperator<String> placeholders, Predicate<String> isNewKey) {
        this.steps = steps;
        this.isNewKey = isNewKey;
        if (existsAfter()) {
            for (int i = 0; i < steps.size(); i++) {
                add(steps.get(i).effect(), i > 0 && areAMinuteApart(steps.get(i - 1), steps.get(i)), placeholders);
            }
            // The elements of a list that was there before move as it grows, so only its length compares.
            values.keySet()
                    .removeIf(
                            field -> (existedBefore() && field.matches(".*\\[\\d.*")) || !rules.judges(first(), field));
        }
    }

    private static boolean areAMinuteApart(Change earlier, Change later) {
        return earlier.cause() != null
                && later.cause() != null
                && Duration.between(earlier.cause().startedAt(), later.cause().startedAt())
                                .toSeconds()
                        >= 59;
    }

    /** A time that is moved on {@code afterAWhile} has only kept up with the clock. */
    private void add(RecordChange step, boolean afterAWhile, UnaryOperator<String> placeholders) {
        Map<String, String> before = flat(step.before(), placeholders);
        Map<String, String> after = flat(step.after(), placeholders);
        Set<String> fields = new LinkedHashSet<>(after.keySet());
        fields.addAll(before.keySet());
        for (String field : fields) {
            String from = before.getOrDefault(field, "");
            String to = after.getOrDefault(field, "");
            Value sofar = values.getOrDefault(
                    field,
                    new Value(existedBefore() ? from : "", "", BigDecimal.ZERO, new HashSet<>(), new ArrayList<>(), 0));
            sofar.passed().add(from);
            sofar.passed().add(to);
            boolean startsAfresh = from.isEmpty() && sofar.before().isEmpty();
            if (startsAfresh) {
                sofar.moves().clear();
            }
            BigDecimal move = move(from, to);
            if (move != null && move.signum() != 0 && !sofar.moves().remove(move.negate())) {
                sofar.moves().add(move);
            }
            boolean isNumber = move != null && (sofar.delta() != null || startsAfresh);
            // Others may change a number between two steps, so the steps are summed.
            BigDecimal delta = isNumber
                    ? sofar.moves().stream()
                            .reduce(BigDecimal.ZERO, BigDecimal::add)
                            .stripTrailingZeros()
                    : null;
            int extensions = sofar.extensions() + (afterAWhile ? 0 : Long.signum(Values.minutesBetween(from, to)));
            values.put(field, new Value(sofar.before(), to, delta, sofar.passed(), sofar.moves(), extensions));
        }
    }

    private static @Nullable BigDecimal move(String from, String to) {
        BigDecimal end = to.isEmpty() ? BigDecimal.ZERO : Values.number(to).orElse(null);
        BigDecimal start =
                from.isEmpty() ? BigDecimal.ZERO : Values.number(from).orElse(null);
        return end == null || start == null ? null : end.subtract(start).stripTrailingZeros();
    }

    private static Map<String, String> flat(JsonNode record, UnaryOperator<String> placeholders) {
        Map<String, String> flat = new LinkedHashMap<>();
        Values.of(record).forEach((field, value) -> flat.put(placeholders.apply(field), placeholders.apply(value)));
        return flat;
    }

    List<Change> steps() {
        return steps;
    }

    Change first() {
        return steps.get(0);
    }

    Change last() {
        return steps.get(steps.size() - 1);
    }

    RecordId id() {
        return first().effect().id();
    }

    List<Long> entries() {
        return steps.stream().map(Change::seq).toList();
    }

    /** An inferred update knows nothing of what was there, and counts as a creation. */
    boolean existedBefore() {
        return first().effect().kind() == Effect.Kind.CANCEL
                || !first().effect().before().isMissingNode();
    }

    boolean existsAfter() {
        return last().effect().kind() != Effect.Kind.CANCEL;
    }

    boolean removed() {
        return existedBefore() && !existsAfter();
    }

    boolean expires() {
        return last().is(Origin.Trait.EXPIRING);
    }

    /** Whether it is a lock that frees itself in time. */
    boolean isLease() {
        return expires() && steps.stream().anyMatch(step -> step.is(Origin.Trait.EXCLUSIVE));
    }

    Value value(String field) {
        return values.getOrDefault(field, Value.NONE);
    }

    /** How far a time lies ahead of the last step, or 0 where the field holds none. */
    long minutesAhead(String field) {
        CallRecord call = last().cause();
        return call == null
                ? 0
                : Values.minutesBetween(
                        call.startedAt().toString(), value(field).after());
    }

    /** A key that is no plain number has given way to its placeholder. */
    boolean pointsToANewRecord(String field) {
        return value(field).after().equals("{id}") || isNewKey.test(value(field).after());
    }

    Stream<String> touchedFields() {
        return values.keySet().stream().filter(field -> value(field).touched());
    }

    Stream<String> changedFields() {
        return values.keySet().stream().filter(field -> value(field).changed());
    }

    /** Whether one of its fields, or a segment of its key, is the id of another record. */
    boolean refersTo(NetChange other) {
        String issued = other.id().issued();
        return isPartOf(other)
                || (!issued.isEmpty()
                        && (Values.of(last().effect().after()).containsValue(issued)
                                || List.of(id().key().split("[/?&=]")).contains(issued)));
    }

    boolean isPartOf(NetChange other) {
        return first().effect().target().equals(other.first().effect().target())
                && id().key().startsWith(other.id().key().replaceFirst("\\?.*", "") + "/");
    }
}
