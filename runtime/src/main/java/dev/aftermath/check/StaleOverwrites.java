package dev.aftermath.check;

import dev.aftermath.Effect;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A write landed over a higher version, or was sent before a cancellation and landed after it. */
public final class StaleOverwrites implements Check {
    /** Where a cancellation's request began, and where it took effect. */
    private record Cancellation(long sent, long landed) {}

    @Override
    public List<Violation> violations(List<Entry> history) {
        Map<Long, Long> sentAt = new HashMap<>();
        Map<Subject, Cancellation> lastSent = new HashMap<>();
        Map<Subject, Violation> violations = new LinkedHashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent) {
                sentAt.put(sent.call().id(), entry.seq());
            } else if (entry.event() instanceof Committed effect) {
                Subject subject = Subject.of(effect);
                long sent = sentAt.getOrDefault(effect.callId(), entry.seq());
                if (effect.kind() == Effect.Kind.CANCEL) {
                    lastSent.merge(subject, new Cancellation(sent, entry.seq()), (a, b) -> a.sent() > b.sent() ? a : b);
                } else {
                    overHigherVersion(effect, entry.seq())
                            .or(() -> afterCancellation(effect, sent, entry.seq(), lastSent.get(subject)))
                            .ifPresent(violation -> violations.putIfAbsent(subject, violation));
                }
            }
        }
        return List.copyOf(violations.values());
    }

    private static Optional<Violation> overHigherVersion(Committed write, long landed) {
        Field version = write.origin().version();
        if (version == null || !version.lower(write.after(), write.before())) {
            return Optional.empty();
        }
        String message = "A write to " + write.resource() + " for '" + write.shownIdentity() + "' put " + version.name()
                + " " + version.in(write.after()).asText() + " over "
                + version.in(write.before()).asText() + ".";
        return Optional.of(Subject.of(write).violation(Violation.STALE_OVERWRITE, message, List.of(landed)));
    }

    private static Optional<Violation> afterCancellation(
            Committed write, long sent, long landed, @Nullable Cancellation cancellation) {
        if (cancellation == null || sent >= cancellation.sent()) {
            return Optional.empty();
        }
        String message = "A write to " + write.resource() + " for '" + write.shownIdentity()
                + "' was sent before a cancellation and landed after it"
                + (write.inferred() ? " (inferred from the wire)." : ".");
        return Optional.of(Subject.of(write)
                .violation(Violation.STALE_OVERWRITE, message, List.of(sent, cancellation.landed(), landed)));
    }
}
