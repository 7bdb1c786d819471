package dev.aftermath.check;

import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A write landed over a higher version, or was sent before a cancellation and landed after it. */
record StaleOverwrites(Places allowed) implements Check<Trace, Violation> {

    @Override
    public Result<Violation> check(Trace trace) {
        Map<List<String>, Change> cancellations = new HashMap<>();
        Map<List<String>, Violation> violations = new LinkedHashMap<>();
        for (Change change : trace.changes()) {
            List<String> subject = change.effect().subject();
            // A database orders its own transactions.
            if (!change.is(Origin.Trait.REMOTE) || allowed.covers(change)) {
                continue;
            }
            if (change.effect().kind() == Effect.Kind.CANCEL) {
                cancellations.merge(subject, change, (one, other) -> one.sent() > other.sent() ? one : other);
            } else {
                overHigherVersion(change)
                        .or(() -> afterCancellation(change, cancellations.get(subject)))
                        .ifPresent(violation -> violations.putIfAbsent(subject, violation));
            }
        }
        return Result.of(violations.values());
    }

    private static Optional<Violation> overHigherVersion(Change change) {
        RecordChange write = change.effect();
        Field version = write.origin().version();
        if (version == null || !version.lower(write.after(), write.before())) {
            return Optional.empty();
        }
        String what = "put " + version.name() + " " + version.in(write.after()).asText() + " over "
                + version.in(write.before()).asText();
        return Optional.of(violation(change, what, List.of(change.seq())));
    }

    private static Optional<Violation> afterCancellation(Change write, @Nullable Change cancellation) {
        if (cancellation == null || write.sent() >= cancellation.sent()) {
            return Optional.empty();
        }
        return Optional.of(violation(
                write,
                "was sent before a cancellation and landed after it",
                List.of(write.sent(), cancellation.seq(), write.seq())));
    }

    private static Violation violation(Change write, String what, List<Long> entries) {
        String text = "A write to " + write.effect().resource() + " for '"
                + write.effect().shownIdentity() + "' " + what;
        return Violation.about(write, Kind.STALE_OVERWRITE, text, entries, List.of());
    }
}
