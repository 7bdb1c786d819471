package dev.aftermath.check;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The checks for a test that was written by hand, which has no baseline, and the story of what they find. */
public final class Audit {

    private static final Check<Trace, Violation> CHECKS =
            Check.all(List.of(Duplicates.withoutBaseline(), new StaleOverwrites(Rules.STRICT.allowed())));
    private static final int SHOWN = 10;

    private Audit() {}

    public static List<Violation> violations(List<Entry> history) {
        return CHECKS.check(Trace.whole(effectsAndTheirCalls(history))).violations();
    }

    /** All that these checks read. Most of a long history is calls that had no effect. */
    private static List<Entry> effectsAndTheirCalls(List<Entry> history) {
        Set<Long> causes = new HashSet<>();
        Set<Long> faulted = new HashSet<>();
        for (Entry entry : history) {
            if (entry.event() instanceof RecordChange effect) {
                causes.add(effect.callId());
            } else if (entry.event() instanceof Event.Struck struck && struck.call() != null) {
                faulted.add(struck.call().id());
            }
        }
        return history.stream()
                .filter(entry -> entry.event() instanceof RecordChange
                        || entry.event() instanceof Event.Struck
                        || (entry.event() instanceof Event.Finished end
                                && faulted.contains(end.call().id()))
                        || (entry.event() instanceof Event.Sent sent
                                && causes.contains(sent.call().id())))
                .toList();
    }

    /** Nothing where the history is clean. */
    public static Optional<String> failure(List<Entry> history) {
        List<Violation> violations = violations(history);
        if (violations.isEmpty()) {
            return Optional.empty();
        }
        StringJoiner text = new StringJoiner("\n");
        text.add("Expected no duplicate effect and no stale overwrite, but found " + violations.size()
                + (violations.size() > SHOWN ? ", of which the first " + SHOWN + " are:" : ":"));
        violations.stream().limit(SHOWN).forEach(violation -> {
            text.add("  " + violation);
            causes(violation, history).forEach(line -> text.add("    " + line));
        });
        violations.stream().map(Violation::advice).distinct().forEach(text::add);
        return Optional.of(text.toString());
    }

    private static List<String> causes(Violation violation, List<Entry> history) {
        Set<Long> witness = Set.copyOf(violation.entries());
        Map<Long, String> calls = new HashMap<>();
        List<RecordChange> effects = new ArrayList<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent) {
                calls.put(sent.call().id(), "call " + sent.call().id() + ", " + sent.call());
            } else if (entry.event() instanceof Event.Struck struck && struck.call() != null) {
                calls.computeIfPresent(struck.call().id(), (id, call) -> call + " (" + struck.action() + ")");
            } else if (entry.event() instanceof RecordChange effect && witness.contains(entry.seq())) {
                effects.add(effect);
            }
        }
        return effects.stream()
                .limit(SHOWN)
                .map(effect ->
                        effect.kind() + " by " + calls.getOrDefault(effect.callId(), "a call from outside this test"))
                .toList();
    }
}
