package dev.aftermath.dev;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Effect;
import dev.aftermath.check.Audit;
import dev.aftermath.check.Violation;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Unseen;
import dev.aftermath.effect.Values;
import dev.aftermath.history.Entry;
import dev.aftermath.history.History;
import dev.aftermath.history.Json;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.Row;
import dev.aftermath.sandbox.Store;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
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
            String before,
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
    private final Observation observation;
    private final AtomicBoolean observing = new AtomicBoolean();
    private @Nullable Audited last;

    EffectLog(Targets targets, Sandboxes sandboxes, Observation observation) {
        this.observation = observation;
        this.targets = targets;
        this.sandboxes = sandboxes;
    }

    /** Has the stores read from now on. Until the card or an agent is first used, dev mode runs as without Aftermath. */
    void observe() {
        if (observing.compareAndSet(false, true)) {
            observation.start();
        }
    }

    Ledger ledger() {
        observe();
        History history = targets.recorder().history();
        Audited now = audited(history.entries());
        return new Ledger(
                now.totalEffects(),
                now.totalViolations(),
                history.cut(),
                Stream.concat(
                                RequestLog.unread(history).stream(),
                                history.events(Unseen.class).stream()
                                        .map(unseen ->
                                                "Effects at " + unseen.target() + " are missing: " + unseen.why() + ".")
                                        .distinct())
                        .toList(),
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
            last = audit(observation.withInferredEffects(history), end);
        }
        return last;
    }

    private static Audited audit(List<Entry> entries, List<Entry> end) {
        List<Violation> violations = Audit.violations(entries);
        List<Entry> effects = entries.stream()
                .filter(entry -> entry.event() instanceof RecordChange)
                .toList();
        Map<Long, String> kinds = new HashMap<>();
        // The checks can't call each of these a duplicate, but the reader must not take their silence for a pass.
        effects.stream()
                .filter(entry -> entry.event() instanceof RecordChange effect
                        && effect.inferred()
                        && effect.kind() == Effect.Kind.CREATE)
                .collect(groupingBy(entry -> ((RecordChange) entry.event()).subject()))
                .values()
                .stream()
                .filter(alike -> alike.size() > 1)
                .forEach(alike -> alike.forEach(entry -> kinds.put(entry.seq(), "repeated")));
        violations.forEach(violation -> violation
                .entries()
                .forEach(seq -> kinds.put(seq, violation.kind().word())));
        return new Audited(
                end,
                effects.size(),
                violations.size(),
                newest(violations).map(Violation::toString).toList(),
                newest(effects)
                        .map(entry ->
                                view(entry.seq(), (RecordChange) entry.event(), kinds.getOrDefault(entry.seq(), "")))
                        .toList());
    }

    private static <T> Stream<T> newest(List<T> all) {
        return IntStream.range(0, Math.min(SHOWN, all.size())).mapToObj(i -> all.get(all.size() - 1 - i));
    }

    static EffectView view(long seq, RecordChange effect, String violation) {
        return new EffectView(
                seq,
                effect.callId(),
                effect.target(),
                effect.resource(),
                effect.kind().name(),
                effect.shownIdentity(),
                effect.inferred(),
                shown(effect, effect.before()),
                shown(effect, effect.after()),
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

    /** A sandbox holds only what the application sent in this run. A store may hold anything. */
    private static String shown(RecordChange effect, JsonNode record) {
        if (effect.origin().is(Origin.Trait.REMOTE) || record.isMissingNode()) {
            return masked(record);
        }
        ObjectNode fields = Json.object();
        Values.of(record)
                .forEach((name, value) -> fields.set(Secrets.words(name), Json.orText(Secrets.field(name, value))));
        return fields.toString();
    }

    /** A body that isn't JSON has no field names to mask by, so it is left out. */
    private static String masked(JsonNode fields) {
        return fields.isContainerNode() ? Secrets.json(fields).toString() : "";
    }
}
