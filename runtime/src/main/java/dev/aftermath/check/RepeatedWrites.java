package dev.aftermath.check;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Gist;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Duplicates among inferred effects: one write acknowledged too often, with no other write to its target in between.
 * A write is exempt where HTTP promises that repeating it changes nothing.
 */
public final class RepeatedWrites implements Check {
    private static final Set<String> IDEMPOTENT = Set.of("PUT", "DELETE");

    private static final String PATCH_REMEDY = " If it only sets fields, send it as application/merge-patch+json.";

    /** Equal writes in a row. */
    private record Streak(Subject subject, List<CallRecord> calls, List<Long> entries) {
        CallRecord first() {
            return calls.get(0);
        }

        /** Leaves out paths and bodies, which hold ids that differ from run to run. */
        List<String> name() {
            return List.of(first().target(), first().operation());
        }

        boolean continuesWith(CallRecord call) {
            CallRecord last = calls.get(calls.size() - 1);
            if (!last.clientReply().accepts()) {
                // Only a call that the client saw fail is retried, and a retry may be signed or stamped anew.
                return Gist.of(call).equals(Gist.of(last));
            }
            return call.head().method().equals(last.head().method())
                    && call.path().equals(last.path())
                    && call.fingerprint().equals(last.fingerprint());
        }
    }

    private final Check beyondHttp;
    private final ToLongFunction<Streak> intended;

    private RepeatedWrites(Check beyondHttp, ToLongFunction<Streak> intended) {
        this.beyondHttp = beyondHttp;
        this.intended = intended;
    }

    /** Allows as many in a row as the fault-free run made. Both histories have been through {@link InferredEffects}. */
    public static Check beyond(List<Entry> faultFree) {
        Map<List<String>, Integer> longest = new HashMap<>();
        streaks(faultFree)
                .forEach(streak -> longest.merge(streak.name(), streak.calls().size(), Math::max));
        return new RepeatedWrites(RepeatedRecords.beyond(faultFree), streak -> longest.getOrDefault(streak.name(), 0));
    }

    /** With no fault-free run to compare, allows as many in a row as the client was told had succeeded. */
    public static Check beyondConfirmed() {
        return new RepeatedWrites(
                RepeatedRecords::beyondConfirmed,
                streak -> streak.calls().stream()
                        .distinct()
                        .filter(call -> call.clientReply().accepts())
                        .count());
    }

    @Override
    public List<Violation> violations(List<Entry> history) {
        Map<Subject, Violation> violations = new LinkedHashMap<>();
        for (Streak streak : streaks(history)) {
            long allowed = Math.max(1, intended.applyAsLong(streak));
            if (streak.calls().size() > allowed && !isIdempotent(streak.first())) {
                String message = "The same " + streak.first().operation() + " was acknowledged "
                        + streak.calls().size() + " times instead of " + allowed
                        + ", with no shared Idempotency-Key (inferred from the wire)."
                        + (streak.first().head().method().equals("PATCH") ? PATCH_REMEDY : "");
                violations.putIfAbsent(
                        streak.subject(),
                        streak.subject().violation(Violation.DUPLICATE_EFFECT, message, List.copyOf(streak.entries())));
            }
        }
        return Stream.concat(violations.values().stream(), beyondHttp.violations(history).stream())
                .toList();
    }

    /** A PATCH may add or append, unless it is a merge patch (RFC 7396) or is tied to one version (RFC 5789, section 2). */
    private static boolean isIdempotent(CallRecord call) {
        if (!call.head().method().equals("PATCH")) {
            return IDEMPOTENT.contains(call.head().method());
        }
        return call.head().headers().hasContentType("application/merge-patch+json")
                || call.header("If-Match").filter(tag -> !tag.equals("*")).isPresent();
    }

    private static List<Streak> streaks(List<Entry> history) {
        Map<Long, CallRecord> calls = new HashMap<>();
        Map<String, Streak> latest = new HashMap<>();
        List<Streak> streaks = new ArrayList<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent && InferredEffects.isHttpWrite(sent.call())) {
                calls.put(sent.call().id(), sent.call());
            } else if (entry.event() instanceof Committed effect
                    && effect.inferred()
                    && calls.containsKey(effect.callId())) {
                CallRecord call = calls.get(effect.callId());
                Streak streak = latest.get(effect.target());
                if (streak == null || !streak.continuesWith(call)) {
                    streak = new Streak(Subject.of(effect), new ArrayList<>(), new ArrayList<>());
                    latest.put(effect.target(), streak);
                    streaks.add(streak);
                }
                streak.calls().add(call);
                streak.entries().add(entry.seq());
            }
        }
        return streaks;
    }
}
