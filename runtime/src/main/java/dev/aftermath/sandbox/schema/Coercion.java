package dev.aftermath.sandbox.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.history.Json;
import java.util.List;

/** Reads texts as the types that a schema asks for. What can't be read so stays as it is. */
final class Coercion {
    private Coercion() {}

    static JsonNode apply(Schema schema, JsonNode value) {
        List<Schema> alternatives = schema.alternatives();
        if (!alternatives.isEmpty()) {
            List<JsonNode> readings =
                    alternatives.stream().map(each -> apply(each, value)).toList();
            return readings.stream()
                    .filter(reading -> schema.checkRequest(reading, "").isEmpty())
                    .findFirst()
                    .orElse(readings.get(0));
        }
        if (schema.type().equals("array")) {
            JsonNode written =
                    value.isTextual() && value.asText().startsWith("[") ? Json.orText(value.asText()) : value;
            // A form can't tell one element from a list of one.
            ArrayNode elements = JsonNodeFactory.instance.arrayNode();
            (written.isArray() ? written : List.of(written))
                    .forEach(element -> elements.add(apply(schema.element(elements.size()), element)));
            return elements;
        }
        if (value.isObject()) {
            ObjectNode fields = Json.object();
            value.forEachEntry((name, field) -> fields.set(name, apply(schema.field(name), field)));
            return fields;
        }
        return scalar(schema, value);
    }

    static JsonNode scalar(Schema schema, JsonNode value) {
        if (!value.isTextual()) {
            return value.isNumber() && schema.type().equals("string") ? new TextNode(value.asText()) : value;
        }
        String text = value.asText();
        return switch (schema.type()) {
            case "integer", "number", "object" -> Json.orText(text);
            case "boolean" -> text.matches("(?i)true|false") ? BooleanNode.valueOf(Boolean.parseBoolean(text)) : value;
            default -> value;
        };
    }
}
