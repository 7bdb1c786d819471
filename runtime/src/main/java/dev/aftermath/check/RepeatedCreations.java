package dev.aftermath.check;

import dev.aftermath.Effect;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Creations that the wire saw more than once. That is a hint and no violation: only a sandbox knows what became of them. */
public final class RepeatedCreations {
    private RepeatedCreations() {}

    /** Their sequence numbers, in a history that has been through {@link InferredEffects}. */
    public static Set<Long> in(List<Entry> history) {
        Map<List<String>, Long> first = new HashMap<>();
        Set<Long> repeated = new HashSet<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Committed effect && effect.inferred() && effect.kind() == Effect.Kind.CREATE) {
                Long earlier =
                        first.putIfAbsent(List.of(effect.target(), effect.resource(), effect.identity()), entry.seq());
                if (earlier != null) {
                    Collections.addAll(repeated, earlier, entry.seq());
                }
            }
        }
        return repeated;
    }
}
