package dev.aftermath.check;

import static java.util.Objects.requireNonNull;

import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Two records with one identity were live at once. A later cancellation doesn't clear it. */
public final class DuplicateEffects implements Check {
    @Override
    public List<Violation> violations(List<Entry> history) {
        Map<Subject, List<Long>> arrivals = new HashMap<>();
        Map<Subject, Integer> mostLive = new LinkedHashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Committed effect
                    && effect.liveAfter().size() > effect.liveBefore().size()) {
                Subject subject = Subject.of(effect);
                if (effect.liveBefore().isEmpty() && !mostLive.containsKey(subject)) {
                    arrivals.remove(subject);
                }
                arrivals.computeIfAbsent(subject, first -> new ArrayList<>()).add(entry.seq());
                if (effect.liveAfter().size() > 1 && !effect.inferred()) {
                    mostLive.merge(subject, effect.liveAfter().size(), Math::max);
                }
            }
        }
        List<Violation> violations = new ArrayList<>();
        mostLive.forEach((subject, live) -> violations.add(subject.violation(
                Violation.DUPLICATE_EFFECT,
                live + " records of " + subject.resource() + " were live at once for '" + subject.shownIdentity()
                        + "'.",
                List.copyOf(requireNonNull(arrivals.get(subject))))));
        return violations;
    }
}
