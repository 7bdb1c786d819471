package dev.aftermath.check;

import dev.aftermath.Effect;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Two records that are one thing were live at once. A later cancellation doesn't clear it. */
final class Duplicates implements Check<Trace, Violation> {

    private final Places allowed;
    private final boolean withoutBaseline;

    private Duplicates(Places allowed, boolean withoutBaseline) {
        this.allowed = allowed;
        this.withoutBaseline = withoutBaseline;
    }

    /** Goes by the identities that are declared. The baseline counts all other records. */
    static Duplicates ofIdentities(Places allowed) {
        return new Duplicates(allowed, false);
    }

    /** With no baseline, records are also one thing where they are alike, and more were made than the client was told of. */
    static Duplicates withoutBaseline() {
        return new Duplicates(Rules.STRICT.allowed(), true);
    }

    @Override
    public Result<Violation> check(Trace trace) {
        List<Hold> holds = withoutBaseline ? holdsIn(trace) : List.of();
        Map<List<String>, Alike> byFingerprint = new HashMap<>();
        Map<List<String>, Alike> byRecord = new HashMap<>();
        Map<Alike, Violation> violations = new LinkedHashMap<>();
        for (Change change : trace.changes()) {
            RecordChange effect = change.effect();
            if (effect.kind() == Effect.Kind.CANCEL) {
                Optional.ofNullable(byRecord.remove(effect.record())).ifPresent(alike -> alike.remove(change));
            } else if (effect.kind() == Effect.Kind.CREATE
                    && !allowed.covers(change)
                    && !byRecord.containsKey(effect.record())) {
                Alike alike = byFingerprint.computeIfAbsent(
                        List.of(effect.target(), effect.resource(), effect.id().fingerprint()), first -> new Alike());
                byRecord.put(effect.record(), alike);
                boolean raced =
                        alike.latest != null && !alike.live.isEmpty() && wereForcedToRace(alike.latest, change, holds);
                boolean repeats = alike.add(change);
                if ((effect.live() > 1 || ((repeats || raced) && withoutBaseline)) && !violations.containsKey(alike)) {
                    violations.put(
                            alike,
                            raced && !repeats
                                    ? race(change, alike.live.values())
                                    : violation(change, alike.live.values()));
                }
            }
        }
        return Result.of(violations.values().stream()
                .map(found -> found.advising(Advice.withoutBaseline(found, trace)))
                .toList());
    }

    /** A call that a fault kept waiting, between these two entries. */
    private record Hold(CallRecord call, long from, long to) {

        boolean wasPassedBy(Change change) {
            return change.effect().callId() != call.id() && change.seq() > from && change.seq() < to;
        }
    }

    private static List<Hold> holdsIn(Trace trace) {
        Map<CallRecord, Long> since = new HashMap<>();
        List<Hold> holds = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            if (entry.event() instanceof Event.Struck struck
                    && struck.call() != null
                    && struck.action().matches("(holds|hangs)\\b.*")) {
                since.put(struck.call(), entry.seq());
            } else if (entry.event() instanceof Event.Finished end && since.containsKey(end.call())) {
                holds.add(new Hold(end.call(), since.get(end.call()), entry.seq()));
            }
        }
        return holds;
    }

    /** Whether one record was made while somebody was held, who then made the other. */
    private static boolean wereForcedToRace(Change earlier, Change later, List<Hold> holds) {
        return holds.stream().anyMatch(hold -> hold.wasPassedBy(earlier) && !hold.wasPassedBy(later));
    }

    private static Violation race(Change latest, Collection<Change> alike) {
        String text = "Two alike records of " + latest.effect().resource()
                + " were made, one while a call was held and one after it";
        return Violation.about(
                        latest,
                        Kind.DUPLICATE_EFFECT,
                        text,
                        alike.stream().map(Change::seq).toList(),
                        List.of())
                .advising(Kind.RACE_ANOMALY.adviceAbout(latest));
    }

    private static Violation violation(Change latest, Collection<Change> alike) {
        RecordChange effect = latest.effect();
        String text = effect.live() > 1
                ? effect.live() + " records of " + effect.resource() + " were live at once for '"
                        + effect.shownIdentity() + "'"
                : "The same addition to " + effect.resource() + " took effect more often than the client was told";
        return Violation.about(
                latest,
                Kind.DUPLICATE_EFFECT,
                text,
                alike.stream().map(Change::seq).toList(),
                effect.live() > 1 ? List.of() : List.of(latest.place()));
    }

    /** The live records with one fingerprint. */
    private static final class Alike {
        private final Map<String, Change> live = new LinkedHashMap<>();
        private final Map<String, Long> unconfirmed = new HashMap<>();
        private @Nullable Change latest;

        /** Tells whether the new record repeats one of them. The rows of one commit are all meant. */
        boolean add(Change change) {
            long call = change.effect().callId();
            Change before = live.isEmpty() ? null : latest;
            boolean retried = unconfirmed.values().stream().limit(1).anyMatch(lost -> lost != call);
            boolean landedLate = before != null && !change.confirmed() && change.sent() < before.sent();
            boolean deliveredTwice = before != null
                    && change.effect().inferred()
                    && before.effect().callId() == call;
            live.put(change.effect().id().key(), change);
            if (!change.confirmed()) {
                unconfirmed.put(change.effect().id().key(), call);
            }
            latest = change;
            return retried || landedLate || deliveredTwice;
        }

        void remove(Change cancellation) {
            live.remove(cancellation.effect().id().key());
            unconfirmed.remove(cancellation.effect().id().key());
        }
    }
}
