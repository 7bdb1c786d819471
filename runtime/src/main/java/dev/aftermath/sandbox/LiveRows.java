package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One identity's live rows, oldest first. */
final class LiveRows {
    private final Map<String, Row> byId = new LinkedHashMap<>();
    // A slot is written once, so every effect's view can share this array. Copies would make n duplicates cost n
    // squared.
    private JsonNode[] fields = new JsonNode[1];

    boolean contains(String id) {
        return byId.containsKey(id);
    }

    List<Row> rows() {
        return List.copyOf(byId.values());
    }

    /** Later changes don't show in it. */
    List<JsonNode> fields() {
        return Collections.unmodifiableList(Arrays.asList(fields).subList(0, byId.size()));
    }

    void put(Row row) {
        if (byId.put(row.id(), row) != null || byId.size() > fields.length) {
            copyFields();
        } else {
            fields[byId.size() - 1] = row.fields();
        }
    }

    void remove(String id) {
        byId.remove(id);
        copyFields();
    }

    private void copyFields() {
        fields = byId.values().stream().map(Row::fields).toList().toArray(new JsonNode[2 * byId.size()]);
    }
}
