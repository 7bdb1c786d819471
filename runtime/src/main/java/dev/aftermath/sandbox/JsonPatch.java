package dev.aftermath.sandbox;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.Values;
import dev.aftermath.sandbox.api.Refusal;

/**
 * JSON Patch (RFC 6902). A record holds only what was sent to it, while its replies show more. So a field that it lacks
 * may be replaced or removed, and gets the parents that it needs.
 */
final class JsonPatch {
    private JsonPatch() {}

    /** Changes {@code record} itself. */
    static ObjectNode apply(ObjectNode record, JsonNode steps) {
        for (JsonNode step : steps) {
            JsonPointer path = pointer(step, "path");
            switch (step.path("op").asText()) {
                case "add" -> add(record, path, step.path("value"));
                case "remove" -> remove(record, path);
                case "replace" -> add(remove(record, path), path, step.path("value"));
                case "copy" ->
                    add(record, path, record.at(pointer(step, "from")).deepCopy());
                case "move" -> {
                    JsonNode moved = record.at(pointer(step, "from"));
                    add(remove(record, pointer(step, "from")), path, moved);
                }
                case "test" -> {
                    if (!Values.of(record.at(path)).equals(Values.of(step.path("value")))) {
                        throw new Refusal(409, "A test of the JSON Patch failed.");
                    }
                }
                default -> throw new Refusal(400, "A step of the JSON Patch has no known op.");
            }
        }
        return record;
    }

    private static JsonPointer pointer(JsonNode step, String field) {
        if (!step.path(field).asText().startsWith("/")) {
            throw new Refusal(400, "A step of the JSON Patch has no " + field + " that starts with a slash.");
        }
        return JsonPointer.compile(step.path(field).asText());
    }

    private static void add(ObjectNode record, JsonPointer path, JsonNode value) {
        JsonPointer last = path.last();
        boolean appends = last.getMatchingProperty().equals("-");
        if (record.at(path.head()).isMissingNode()) {
            add(record, path.head(), appends || last.mayMatchElement() ? record.arrayNode() : record.objectNode());
        }
        JsonNode parent = record.at(path.head());
        if (!value.isMissingNode() && parent instanceof ObjectNode object) {
            object.set(last.getMatchingProperty(), value);
        } else if (!value.isMissingNode()
                && parent instanceof ArrayNode array
                && (appends || (last.mayMatchElement() && last.getMatchingIndex() <= array.size()))) {
            array.insert(appends ? array.size() : last.getMatchingIndex(), value);
        } else {
            throw new Refusal(422, "A step of the JSON Patch has no value, or a path that doesn't fit the record.");
        }
    }

    private static ObjectNode remove(ObjectNode record, JsonPointer path) {
        JsonNode parent = record.at(path.head());
        if (parent instanceof ObjectNode object) {
            object.remove(path.last().getMatchingProperty());
        } else if (parent instanceof ArrayNode array) {
            array.remove(path.last().getMatchingIndex());
        }
        return record;
    }
}
