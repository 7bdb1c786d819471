package dev.aftermath.protocol.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.history.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request that adds several records to a collection, as {@code POST /items/bulk} does. It stands for one request for
 * each, so that an application may fall back from the one way to the other.
 *
 * @param items the fields of each record, with those that the request gives for all
 */
record Bulk(List<JsonNode> items) {
    private static final Pattern SUFFIX =
            Pattern.compile("(?i)(?<=.)[/:_-]+(bulk|batch)([/_-]?(create|insert|add))?/?$");

    static Optional<Bulk> of(String path, JsonNode body) {
        if (!SUFFIX.matcher(path).find()) {
            return Optional.empty();
        }
        List<JsonNode> lists = (body.isArray() ? Stream.of(body) : body.valueStream())
                .filter(list ->
                        list.isArray() && !list.isEmpty() && list.valueStream().allMatch(JsonNode::isObject))
                .toList();
        if (lists.size() != 1) {
            return Optional.empty();
        }
        ObjectNode shared = Json.object();
        body.propertyStream()
                .filter(field -> !field.getValue().equals(lists.get(0)))
                .forEach(field -> shared.set(field.getKey(), field.getValue()));
        return Optional.of(new Bulk(lists.get(0)
                .valueStream()
                .<JsonNode>map(item -> shared.deepCopy().setAll((ObjectNode) item))
                .toList()));
    }

    /** The path, or its template, of a request for one record. */
    static String collectionOf(String path) {
        return SUFFIX.matcher(path).replaceFirst("");
    }
}
