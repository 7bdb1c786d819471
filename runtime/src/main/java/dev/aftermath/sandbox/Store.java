package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.Recorder;
import dev.aftermath.redact.OwnIds;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The records of one resource, found by id or by identity in constant time. Each commit goes into the history.
 *
 * <p>Every method holds the store's monitor. Hold it yourself to make a read and a write one step.
 */
public final class Store {
    private final Origin origin;
    private final String idPrefix;
    private final Recorder recorder;
    private final Function<Row, RecordId> names;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Map<String, Map<String, Row>> liveByIdentity = new HashMap<>();
    private long issuedIds;

    /** For records that all have an identity and a field {@code id}. */
    public Store(Origin origin, String idPrefix, Recorder recorder) {
        this(origin, idPrefix, recorder, row -> {
            String id = row.fields().path("id").asText();
            return new RecordId(row.id(), row.identity(), row.identity(), id.startsWith(idPrefix + "-") ? id : "");
        });
    }

    Store(Origin origin, String idPrefix, Recorder recorder, Function<Row, RecordId> names) {
        this.names = names;
        this.origin = origin;
        this.idPrefix = idPrefix;
        OwnIds.issuedWith(idPrefix);
        this.recorder = recorder;
    }

    public Origin origin() {
        return origin;
    }

    /** The next id that no row has had: {@code crm-1}, {@code crm-2} and so on. */
    public synchronized String nextId() {
        String id;
        do {
            id = idPrefix + "-" + ++issuedIds;
        } while (rows.containsKey(id));
        return id;
    }

    /** Every row, cancelled ones too, oldest first. */
    public synchronized List<Row> rows() {
        return List.copyOf(rows.values());
    }

    public synchronized boolean isLive(Row row) {
        return liveRows(row.identity()).containsKey(row.id());
    }

    /** Whether a row has or had this id. */
    synchronized boolean knows(String id) {
        return rows.containsKey(id);
    }

    /** The live row with this id. */
    public synchronized Optional<Row> find(String id) {
        return Optional.ofNullable(rows.get(id)).filter(this::isLive);
    }

    /** An identity's live rows, oldest first. */
    public synchronized List<Row> live(String identity) {
        return List.copyOf(liveRows(identity).values());
    }

    /** Stores a live row with no effect: a seed, or a change made behind the application's back. */
    public synchronized void seed(Row row) {
        Row old = rows.put(row.id(), row);
        if (old != null && !old.identity().equals(row.identity())) {
            retire(old);
        }
        liveByIdentity
                .computeIfAbsent(row.identity(), identity -> new LinkedHashMap<>())
                .put(row.id(), row);
    }

    /** Commits a create or, where a live row has this id, an update. */
    public RecordChange put(long callId, Row row) {
        return replace(callId, row, List.of());
    }

    /** As {@link #put}, and in the same effect retires those of {@code replaced} that have another id. */
    public synchronized RecordChange replace(long callId, Row row, List<Row> replaced) {

        JsonNode before = find(row.id()).map(Row::fields).orElse(MissingNode.getInstance());
        replaced.stream().filter(old -> !old.id().equals(row.id())).forEach(this::retire);
        seed(row);
        Effect.Kind kind = before.isMissingNode() ? Effect.Kind.CREATE : Effect.Kind.UPDATE;
        return append(kind, row, callId, before, row.fields());
    }

    /** Commits one cancellation of one or more live rows of one identity. */
    public synchronized RecordChange cancel(long callId, List<Row> cancelled) {
        Row first = cancelled.get(0);

        cancelled.forEach(this::retire);
        return append(Effect.Kind.CANCEL, first, callId, first.fields(), MissingNode.getInstance());
    }

    public synchronized void clear() {
        rows.clear();
        liveByIdentity.clear();
        issuedIds = 0;
    }

    public synchronized Snapshot snapshot() {
        List<Row> saved = rows();
        List<Row> cancelled = saved.stream().filter(row -> !isLive(row)).toList();
        long issued = issuedIds;
        return () -> restore(saved, cancelled, issued);
    }

    private synchronized void restore(List<Row> saved, List<Row> cancelled, long issued) {
        clear();
        saved.forEach(this::seed);
        cancelled.forEach(this::retire);
        issuedIds = issued;
    }

    private void retire(Row row) {
        liveRows(row.identity()).remove(row.id());
    }

    private Map<String, Row> liveRows(String identity) {
        return liveByIdentity.getOrDefault(identity, new HashMap<>());
    }

    private RecordChange append(Effect.Kind kind, Row row, long callId, JsonNode before, JsonNode after) {
        RecordChange effect = new RecordChange(
                origin,
                kind,
                names.apply(row),
                callId,
                before,
                after,
                liveRows(row.identity()).size());
        recorder.history().append(effect);
        return effect;
    }
}
