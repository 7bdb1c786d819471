package dev.aftermath.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a path says: the values of the collection's own variables, as in {@code /accounts/{account}/charges}, and a
 * record's id, which is empty for the collection itself.
 */
record Address(Map<String, String> scope, String id) {
    static Address ofCollection(Map<String, String> variables) {
        Map<String, String> scope = new LinkedHashMap<>();
        // In a path, unlike a query, a plus sign is itself.
        variables.forEach((name, value) -> scope.put(name, URLDecoder.decode(value.replace("+", "%2B"), UTF_8)));
        return new Address(scope, "");
    }

    /** The last variable is the id. */
    static Address ofRecord(Map<String, String> variables) {
        Map<String, String> scope = ofCollection(variables).scope();
        String id = scope.remove(List.copyOf(scope.keySet()).get(scope.size() - 1));
        return new Address(scope, requireNonNull(id));
    }

    Address withId(String otherId) {
        return new Address(scope, otherId);
    }

    /** Tells equal ids in different scopes apart. */
    String key() {
        return scope.values().stream()
                        .map(value -> value.length() + ":" + value)
                        .collect(joining())
                + id;
    }

    /** Whether a row with this id belongs to this collection. */
    boolean holds(Row row, String rowId) {
        return !rowId.isEmpty() && row.id().equals(withId(rowId).key());
    }
}
