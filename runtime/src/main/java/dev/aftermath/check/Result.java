package dev.aftermath.check;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a check says. It is a pass only where both lists are empty.
 *
 * @param unknowns what couldn't be judged, each with the line that resolves or accepts it
 */
public record Result(List<Violation> violations, List<String> unknowns) {

    public static final Result PASS = new Result(List.of(), List.of());

    public static Result of(Collection<Violation> violations) {
        return new Result(List.copyOf(violations), List.of());
    }

    public static Result unknown(Collection<String> reasons) {
        return new Result(List.of(), List.copyOf(reasons));
    }

    public Result and(Result other) {
        return new Result(
                Stream.concat(violations.stream(), other.violations.stream()).toList(),
                Stream.concat(unknowns.stream(), other.unknowns.stream())
                        .distinct()
                        .toList());
    }

    /** A stale write leaves a wrong value, and that is one problem. */
    public Result withoutEchoes() {
        Set<String> stale = violations.stream()
                .filter(violation -> violation.kind() == Kind.STALE_OVERWRITE)
                .map(Violation::target)
                .collect(toSet());
        return new Result(
                violations.stream()
                        .filter(violation ->
                                violation.kind() != Kind.WRONG_STATE || !stale.contains(violation.target()))
                        .toList(),
                unknowns);
    }

    public Result without(Set<Kind> ignored) {
        return new Result(
                violations.stream()
                        .filter(violation -> !ignored.contains(violation.kind()))
                        .toList(),
                unknowns);
    }
}
