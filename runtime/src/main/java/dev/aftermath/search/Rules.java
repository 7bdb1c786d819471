package dev.aftermath.search;

import dev.aftermath.history.Committed;
import java.util.List;
import java.util.Set;

/**
 * What the test allows.
 *
 * @param optional targets whose effects may be missing, or stay after a failure
 * @param interchangeable groups of targets that stand for each other
 */
public record Rules(Set<String> optional, List<List<String>> interchangeable, Set<Kind> ignored) {

    /** Where effects are counted together: one resource of a target, or all of a group of targets. */
    record Place(List<String> targets, String resource) {}

    Place placeOf(Committed effect) {
        return interchangeable.stream()
                .filter(group -> group.contains(effect.target()))
                .findFirst()
                .map(group -> new Place(group, ""))
                .orElseGet(() -> new Place(
                        List.of(effect.target()),
                        effect.inferred() ? Ids.template(effect.resource()) : effect.resource()));
    }
}
