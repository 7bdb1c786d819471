package dev.aftermath.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.check.Check;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing was live at two interchangeable targets at once. */
record DoubleFailovers(List<String> group) implements Check {
    @Override
    public List<Violation> violations(List<Entry> history) {
        List<Entry> live = new ArrayList<>();
        for (Entry entry : history) {
            if (!(entry.event() instanceof Committed effect) || !group.contains(effect.target())) {
                continue;
            }
            if (effect.kind() == Effect.Kind.CANCEL && effect.liveAfter().isEmpty()) {
                live.removeIf(earlier -> effect(earlier).target().equals(effect.target())
                        && (effect.inferred() || effect(earlier).identity().equals(effect.identity())));
            } else if (effect.kind() == Effect.Kind.CREATE) {
                Optional<Entry> twin = live.stream()
                        .filter(earlier -> twins(effect(earlier), effect))
                        .findFirst();
                if (twin.isPresent()) {
                    // Whichever landed first, it is one mistake: the finding goes to the target that is listed later.
                    Committed spare = Stream.of(effect(twin.get()), effect)
                            .max(Comparator.comparing(either -> group.indexOf(either.target())))
                            .orElseThrow();
                    return List.of(new Violation(
                            Violation.DUPLICATE_EFFECT,
                            spare.target(),
                            spare.resource(),
                            spare.identity(),
                            "The same record was live at " + effect(twin.get()).target() + " and at " + effect.target()
                                    + ", which are interchangeable.",
                            List.of(twin.get().seq(), entry.seq())));
                }
                live.add(entry);
            }
        }
        return List.of();
    }

    private static Committed effect(Entry entry) {
        return (Committed) entry.event();
    }

    /** An inferred effect has no business identity, so its body must do. */
    private static boolean twins(Committed first, Committed second) {
        boolean same = (first.inferred() || second.inferred())
                ? agree(first.after(), second.after()) || agree(second.after(), first.after())
                : first.identity().equals(second.identity());
        return same && !first.target().equals(second.target());
    }

    private static boolean agree(JsonNode request, JsonNode record) {
        return !request.isEmpty()
                && request.properties().stream()
                        .allMatch(field -> field.getValue().equals(record.get(field.getKey())));
    }
}
