package dev.aftermath.check;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a check says. It is a pass only where both lists are empty.
 *
 * @param unknowns what couldn't be judged, each with the line that resolves or accepts it
 */
public record Result<V>(List<V> violations, List<String> unknowns) {

    public static <V> Result<V> pass() {
        return of(List.of());
    }

    public static <V> Result<V> of(Collection<V> violations) {
        return new Result<>(List.copyOf(violations), List.of());
    }

    public static <V> Result<V> unknown(Collection<String> reasons) {
        return new Result<>(List.of(), List.copyOf(reasons));
    }

    public Result<V> and(Result<V> other) {
        return new Result<>(
                Stream.concat(violations.stream(), other.violations.stream()).toList(),
                Stream.concat(unknowns.stream(), other.unknowns.stream())
                        .distinct()
                        .toList());
    }

    /** Keeps the violations that match, and all that is unknown. */
    public Result<V> filter(Predicate<V> kept) {
        return new Result<>(violations.stream().filter(kept).toList(), unknowns);
    }
}
