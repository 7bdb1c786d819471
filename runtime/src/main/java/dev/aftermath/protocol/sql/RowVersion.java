package dev.aftermath.protocol.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a row.
 *
 * @param place tells it from the table's other rows where there is no key, as PostgreSQL's {@code ctid} does
 */
public record RowVersion(Catalog.Table table, String place, JsonNode row) {
    private RecordId id() {
        RecordId id = RecordId.of(row, table.key());
        return table.key().isEmpty() ? id.withKey(table.sql() + place) : id;
    }

    private List<String> record() {
        return List.of(table.resource(), id().key());
    }

    /** Appends to the call's history the changes that ended some versions and made others. */
    public static void report(CallRecord call, List<RowVersion> ended, List<RowVersion> made) {
        Map<List<String>, RowVersion> old = new LinkedHashMap<>();
        ended.forEach(version -> old.put(version.record(), version));
        List<RecordChange> written = new ArrayList<>();
        for (RowVersion version : made) {
            RowVersion before = old.remove(version.record());
            if (before == null && version.table().key().isEmpty()) {
                before = mostAlike(version, old.values());
                old.values().remove(before);
            }
            written.add(change(
                    call,
                    before == null ? version : before,
                    before == null ? MissingNode.getInstance() : before.row(),
                    version.row()));
        }
        old.values()
                .forEach(version ->
                        call.history().append(change(call, version, version.row(), MissingNode.getInstance())));
        written.forEach(call.history()::append);
    }

    /** With no key, an update is a row that went and one that came in the same commit. */
    private static @Nullable RowVersion mostAlike(RowVersion made, Collection<RowVersion> ended) {
        return ended.stream()
                .filter(old -> old.table().equals(made.table()))
                .limit(100)
                .max(Comparator.comparing(old -> old.row()
                        .propertyStream()
                        .filter(field -> field.getValue().equals(made.row().get(field.getKey())))
                        .count()))
                .orElse(null);
    }

    private static RecordChange change(CallRecord call, RowVersion named, JsonNode before, JsonNode after) {
        Origin origin = named.table().key().isEmpty()
                ? Origin.of(call.target(), named.table().resource(), Origin.Trait.KEYLESS)
                : Origin.of(call.target(), named.table().resource());
        return RecordChange.between(origin, named.id(), call, before, after);
    }
}
