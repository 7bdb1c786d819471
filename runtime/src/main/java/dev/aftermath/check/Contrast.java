package dev.aftermath.check;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.aftermath.effect.Values;
import dev.aftermath.redact.Secrets;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a trial did to one table or resource, beside what the runs that it is measured by do. Each is a few words. */
public record Contrast(String place, String actual, String expected) {

    private static final int MAX_FIELDS = 3;
    private static final String NOTHING = "no change";

    public static List<Contrast> of(Trace trace, Baseline measure) {
        State actual = new State(trace, any -> true, measure.rules());
        State expected = measure.ends().get(0);
        return Stream.concat(expected.places().stream(), actual.places().stream())
                .distinct()
                .map(place -> new Contrast(
                        place.resource().isEmpty() ? String.join(" and ", place.targets()) : place.resource(),
                        summary(actual.at(place)),
                        summary(expected.at(place))))
                .filter(row -> !(row.actual().equals(NOTHING) && row.expected().equals(NOTHING)))
                .toList();
    }

    private static String summary(List<NetChange> records) {
        Map<String, Long> counts = records.stream()
                .filter(record -> record.existedBefore() || record.existsAfter())
                .map(Contrast::summary)
                .filter(text -> !text.isEmpty())
                .collect(groupingBy(text -> text, TreeMap::new, counting()));
        return counts.isEmpty()
                ? NOTHING
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "));
    }

    /** A new record shows the words that it was moved to, and an old one how its numbers and words changed. */
    private static String summary(NetChange record) {
        if (record.removed()) {
            return "removed";
        }
        String fields = record.changedFields()
                .filter(field -> record.existedBefore()
                        || record.value(field).passed().size() > 2
                        || field.matches("(?i).*(status|state)"))
                .flatMap(field -> shown(field, record.value(field)).stream())
                .limit(MAX_FIELDS)
                .collect(joining(", "));
        String kind = !record.existedBefore()
                ? "new"
                : record.changedFields().findAny().isPresent() ? "changed" : "";
        return fields.isEmpty() ? kind : kind + " (" + fields + ")";
    }

    private static Optional<String> shown(String field, NetChange.Value value) {
        BigDecimal delta = value.delta();
        if (delta != null && !Values.isTime(value.after()) && !value.before().isEmpty()) {
            return Optional.of(Secrets.words(field) + " " + (delta.signum() > 0 ? "+" : "")
                    + Secrets.field(field, delta.toPlainString()));
        }
        return Values.isStatus(field, value.after())
                ? Optional.of(Secrets.words(field) + " " + Secrets.field(field, value.after()))
                : Optional.empty();
    }
}
