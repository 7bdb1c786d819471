package dev.aftermath.dev;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.check.Audit;
import dev.aftermath.check.InferredEffects;
import dev.aftermath.check.RepeatedCreations;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.History;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.Row;
import dev.aftermath.sandbox.Store;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the calls have left behind: the sandboxes' records, the ledger, and what the checks make of it. */
@Singleton
class EffectLog {

    /** {@code violation} is the kind that this effect is part of, {@code repeated} where the wire saw one creation twice, or empty. */
    record EffectView(
            long seq,
            long call,
            String target,
            String resource,
            String kind,
            String identity,
            boolean inferred,
            String after,
            String violation) {}

    /** {@code duplicate} says that another live record has the same identity. */
    record RecordView(
            String target,
            String resource,
            String id,
            String identity,
            boolean live,
            boolean duplicate,
            String fields) {}

    /** The lists hold the newest of each, newest first. */
    record Ledger(
            int totalEffects,
            int totalViolations,
            boolean cut,
            List<String> unread,
            List<String> violations,
            List<EffectView> effects,
            List<RecordView> records) {}

    /** What a history showed up to its last entry, which {@code end} holds unless there was none. */
    private record Audited(
            List<Entry> end,
            int totalEffects,
            int totalViolations,
            List<String> violations,
            List<EffectView> effects) {}

    private static final int SHOWN = 100;

    private final Targets targets;
    private final Sandboxes sandboxes;
    private @Nullable Audited last;

    EffectLog(Targets targets, Sandboxes sandboxes) {
        this.targets = targets;
        this.sandboxes = sandboxes;
    }

    Ledger ledger() {
        History history = targets.recorder().history();
        Audited now = audited(history.entries());
        return new Ledger(
                now.totalEffects(),
                now.totalViolations(),
                history.cut(),
                RequestLog.unread(history),
                now.violations(),
                now.effects(),
                sandboxes.stores().stream()
                        .flatMap(store -> newest(store.rows()).map(row -> view(store, row)))
                        .toList());
    }

    /** The card asks every second, and mostly nothing has happened since. */
    private synchronized Audited audited(List<Entry> history) {
        List<Entry> end = newest(history).limit(1).toList();
        if (last == null || !last.end().equals(end)) {
            last = audit(InferredEffects.in(history, sandboxes::covers), end);
        }
        return last;
    }

    private static Audited audit(List<Entry> entries, List<Entry> end) {
        List<Violation> violations = Audit.violations(entries);
        List<Entry> effects = entries.stream()
                .filter(entry -> entry.event() instanceof Committed)
                .toList();
        Map<Long, String> kinds = new HashMap<>();
        // The checks can't call each of these a duplicate, but the reader must not take their silence for a pass.
        RepeatedCreations.in(effects).forEach(seq -> kinds.put(seq, "repeated"));
        violations.forEach(violation -> violation.entries().forEach(seq -> kinds.put(seq, violation.kind())));
        return new Audited(
                end,
                effects.size(),
                violations.size(),
                newest(violations).map(Violation::toString).toList(),
                newest(effects)
                        .map(entry -> view(entry.seq(), (Committed) entry.event(), kinds.getOrDefault(entry.seq(), "")))
                        .toList());
    }

    private static <T> Stream<T> newest(List<T> all) {
        return IntStream.range(0, Math.min(SHOWN, all.size())).mapToObj(i -> all.get(all.size() - 1 - i));
    }

    private static EffectView view(long seq, Committed effect, String violation) {
        return new EffectView(
                seq,
                effect.callId(),
                effect.target(),
                effect.resource(),
                effect.kind().name(),
                effect.shownIdentity(),
                effect.inferred(),
                masked(effect.after()),
                violation);
    }

    private static RecordView view(Store store, Row row) {
        boolean live = store.isLive(row);
        return new RecordView(
                store.origin().target(),
                store.origin().resource(),
                row.id(),
                store.origin().show(row.identity()),
                live,
                live && store.live(row.identity()).size() > 1,
                masked(row.fields()));
    }

    /** A body that isn't JSON has no field names to mask by, so it is left out. */
    private static String masked(JsonNode fields) {
        return fields.isContainerNode() ? Secrets.json(fields).toString() : "";
    }
}
