package dev.aftermath.trial;

import dev.aftermath.Effect;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The statements that compare a time with a database's own clock, as {@code where due <= now()} does. That clock can't be
 * moved, so a record that waits for it is waited for in real time.
 */
final class ServerClocks {
    static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private record Comparing(String target, String resource, String statement, boolean byAge) {
        boolean reads(RecordChange record) {
            return record.target().equals(target)
                    && (record.resource().endsWith(resource) || resource.endsWith(record.resource()));
        }
    }

    private final Set<Comparing> statements = ConcurrentHashMap.newKeySet();

    void note(CallRecord call, CallSemantics semantics) {
        CallSemantics.ClockUse use = semantics.clockUse(call);
        if (use != CallSemantics.ClockUse.NONE) {
            statements.add(
                    new Comparing(call.target(), call.path(), semantics.name(call), use == CallSemantics.ClockUse.AGE));
        }
    }

    /** Whether any of them reads a table that this trial has written. */
    boolean concern(Trace trace) {
        return statements.stream()
                .anyMatch(comparing -> trace.events(RecordChange.class).stream().anyMatch(comparing::reads));
    }

    /** Whether time may yet make one of a trial's records due. */
    boolean mayRelease(Trace trace) {
        return waitingIn(trace).isPresent();
    }

    /** The statement that may still pick up one of a trial's records. */
    Optional<String> waitingIn(Trace trace) {
        if (statements.isEmpty()) {
            return Optional.empty();
        }
        Map<List<String>, RecordChange> records = new LinkedHashMap<>();
        trace.events(RecordChange.class).forEach(change -> records.put(change.record(), change));
        return statements.stream()
                .filter(comparing -> records.values().stream()
                        .filter(record -> record.kind() != Effect.Kind.CANCEL && comparing.reads(record))
                        .anyMatch(record -> comparing.byAge()
                                || Values.of(record.after()).values().stream()
                                        .anyMatch(ServerClocks::hasNotLongPassed)))
                .map(comparing -> comparing.target() + " " + comparing.statement())
                .min(Comparator.naturalOrder());
    }

    /** A time that has just passed may not have been noticed yet. */
    private static boolean hasNotLongPassed(String value) {
        return Values.instant(value, ZoneId.systemDefault())
                .filter(time -> time.isAfter(Instant.now().minusMillis(1500)))
                .isPresent();
    }
}
