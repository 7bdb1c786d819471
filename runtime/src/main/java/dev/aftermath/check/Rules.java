package dev.aftermath.check;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Field;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the test allows.
 *
 * @param optional targets whose effects may be missing, or stay after a failure
 * @param interchangeable groups of targets that stand for each other
 * @param allowed what may differ from the fault-free run
 * @param watched the targets whose calls must be readable
 * @param versionFields the columns that the application's entities declare as versions, in lower case and with no underscores
 */
public record Rules(
        Set<String> optional,
        List<List<String>> interchangeable,
        Set<Kind> ignored,
        Places allowed,
        List<Undoing> undoings,
        Predicate<String> watched,
        Set<String> versionFields) {

    public static final Rules STRICT =
            new Rules(Set.of(), List.of(), Set.of(), new Places(List.of(), Set.of()), List.of(), any -> true, Set.of());

    // The usual names of fields that tell how the work went, and not what it was.
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "(num|lock|row|delivery|send|failed)?(attempts?|tries|retries|retry|failures|deliveries|version|revision)(count|no|number)?"
                    + "|(failure|error|delivery)count|next(attempt|retry|try)\\w*|retry(at|after)|optlock|rev|lasterror\\w*|(duration|elapsed|latency|took)(ms|millis|nanos)?");

    /** One kind of write undoes another. */
    public record Undoing(Places operation, Places undone) {}

    /** Where records are counted together: one resource of a target, or all of a group of targets. */
    record Place(List<String> targets, String resource) {}

    boolean hasAStandIn(String target) {
        return interchangeable.stream().anyMatch(group -> group.contains(target));
    }

    Rules interchanging(List<String> targets) {
        List<List<String>> groups =
                Stream.concat(interchangeable.stream(), Stream.of(targets)).toList();
        return new Rules(optional, groups, ignored, allowed, undoings, watched, versionFields);
    }

    Place placeOf(RecordChange change) {
        return interchangeable.stream()
                .filter(group -> group.contains(change.target()))
                .findFirst()
                .map(group -> new Place(group, ""))
                .orElseGet(() -> new Place(List.of(change.target()), change.resource()));
    }

    /** Whether a field's value says anything about the work. Interchangeable targets each have fields of their own. */
    boolean judges(Change change, String field) {
        String name =
                field.substring(field.lastIndexOf('.') + 1).replace("_", "").toLowerCase(Locale.ROOT);
        Field version = change.effect().origin().version();
        return !BOOKKEEPING.matcher(name).matches()
                && !versionFields.contains(name)
                && (version == null || !version.name().equals(field))
                && !allowed.covers(change, field)
                && !hasAStandIn(change.effect().target());
    }

    public boolean reports(Violation violation) {
        return !ignored.contains(violation.kind());
    }
}
