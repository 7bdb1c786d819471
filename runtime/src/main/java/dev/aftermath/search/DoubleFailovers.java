package dev.aftermath.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.check.Check;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One thing was live at two interchangeable targets at once. */
record DoubleFailovers(List<String> group) implements Check {
    @Override
    public List<Violation> violations(List<Entry> history) {
        Map<String, Map<String, Entry>> liveByTarget = new LinkedHashMap<>();
        for (Entry entry : history) {
            if (!(entry.event() instanceof Committed effect) || !group.contains(effect.target())) {
                continue;
            }
            Map<String, Entry> live = liveByTarget.computeIfAbsent(effect.target(), target -> new LinkedHashMap<>());
            if (effect.kind() == Effect.Kind.CANCEL && effect.inferred()) {
                live.clear();
            } else if (effect.kind() == Effect.Kind.CANCEL && effect.liveAfter().isEmpty()) {
                live.remove(effect.identity());
            } else if (effect.kind() == Effect.Kind.CREATE) {
                Optional<Entry> twin = liveByTarget.entrySet().stream()
                        .filter(other -> !other.getKey().equals(effect.target()))
                        .flatMap(other -> twin(effect, other.getValue()).stream())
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
                live.putIfAbsent(effect.identity(), entry);
            }
        }
        return List.of();
    }

    private static Committed effect(Entry entry) {
        return (Committed) entry.event();
    }

    /** An inferred effect has no business identity, so its body must do. */
    private static Optional<Entry> twin(Committed effect, Map<String, Entry> live) {
        if (!effect.inferred()
                && live.values().stream()
                        .limit(1)
                        .noneMatch(first -> effect(first).inferred())) {
            return Optional.ofNullable(live.get(effect.identity()));
        }
        return live.values().stream()
                .filter(other -> agree(effect.after(), effect(other).after())
                        || agree(effect(other).after(), effect.after()))
                .findFirst();
    }

    private static boolean agree(JsonNode request, JsonNode record) {
        return !request.isEmpty()
                && request.properties().stream()
                        .allMatch(field -> field.getValue().equals(record.get(field.getKey())));
    }
}
