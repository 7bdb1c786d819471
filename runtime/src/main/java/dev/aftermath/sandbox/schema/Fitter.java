package dev.aftermath.sandbox.schema;

import static java.util.Comparator.comparingLong;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.history.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a reply that fits its schema: from the given value, then the schema's defaults and examples, then plain samples. */
final class Fitter {
    private static final JsonNode NOTHING = MissingNode.getInstance();
    // Both end the descent into a recursive schema.
    private static final int DEEPEST_OPTIONAL = 3;
    private static final int DEEPEST_REQUIRED = 10;

    private Fitter() {}

    static JsonNode fit(Schema schema, JsonNode given, String name, int depth) {
        return keep(schema, given, name, depth)
                .or(() -> make(schema, name, depth))
                // Where a schema contradicts itself, a reply of the right shape is still of use.
                .orElseGet(
                        () -> depth > DEEPEST_REQUIRED || !schema.usual().type().matches("object|array")
                                ? NullNode.instance
                                : shaped(schema.usual(), given.isContainerNode() ? given : blank(schema), name, depth));
    }

    /** As much of a value as fits, with what it lacks added. */
    private static Optional<JsonNode> keep(Schema schema, JsonNode given, String name, int depth) {
        if (given.isMissingNode() || given.isNull()) {
            return Optional.empty();
        }
        List<Schema> alternatives = schema.alternatives();
        if (alternatives.isEmpty()) {
            return Optional.of(shaped(schema, given, name, depth)).filter(schema::accepts);
        }
        return alternatives.stream()
                .flatMap(each -> keep(each, given, name, depth).stream())
                .filter(schema::accepts)
                .max(comparingLong(kept -> given.propertyStream()
                        .filter(field -> field.getValue().equals(kept.get(field.getKey())))
                        .count()));
    }

    private static JsonNode shaped(Schema schema, JsonNode given, String name, int depth) {
        if (given.isObject()) {
            return object(schema, given, depth);
        }
        return given.isArray() ? array(schema, given, name, depth) : Coercion.scalar(schema, given);
    }

    private static Optional<JsonNode> make(Schema schema, String name, int depth) {
        boolean nullable = allowsNull(schema);
        if (depth > DEEPEST_REQUIRED || (nullable && Words.isUsuallyAbsent(name))) {
            return Optional.<JsonNode>of(NullNode.instance).filter(schema::accepts);
        }
        return suggestions(schema)
                .flatMap(value -> keep(schema, value, name, depth).stream())
                .findFirst()
                .or(() -> Optional.<JsonNode>of(NullNode.instance).filter(any -> nullable && !Words.isStatus(name)))
                .or(() -> invent(schema, name, depth));
    }

    private static Optional<JsonNode> invent(Schema schema, String name, int depth) {
        List<Schema> alternatives = schema.alternatives();
        Stream<JsonNode> candidates = !alternatives.isEmpty()
                ? alternatives.stream().flatMap(each -> make(each, name, depth).stream())
                : schema.type().matches("object|array")
                        ? Stream.of(shaped(schema, blank(schema), name, depth))
                        : Samples.of(schema, name, 0);
        return candidates.filter(schema::accepts).findFirst();
    }

    private static JsonNode blank(Schema schema) {
        return schema.usual().type().equals("array") ? JsonNodeFactory.instance.arrayNode() : Json.object();
    }

    /** OpenAPI 3.0.3 has {@code nullable} count only beside a {@code type}, and not against an {@code enum}. */
    private static boolean allowsNull(Schema schema) {
        return schema.parts().stream()
                        .anyMatch(part -> (part.path("nullable").asBoolean() && part.has("type"))
                                || Schema.oneOrMany(part.path("type")).anyMatch("null"::equals))
                && schema.constants().isEmpty()
                && schema.accepts(NullNode.instance);
    }

    private static Stream<JsonNode> suggestions(Schema schema) {
        return Stream.of(
                        schema.all("default"),
                        schema.all("example"),
                        schema.all("examples").filter(JsonNode::isArray).flatMap(JsonNode::valueStream))
                .flatMap(values -> values);
    }

    private static JsonNode object(Schema schema, JsonNode given, int depth) {
        List<String> described = schema.fields();
        List<String> required = schema.required();
        boolean takesOthers = described.isEmpty()
                || schema.all("additionalProperties").findAny().isPresent()
                || schema.all("patternProperties").findAny().isPresent();
        ObjectNode object = Json.object();
        given.forEachEntry((name, value) -> {
            Schema field = schema.field(name);
            if ((takesOthers || described.contains(name)) && !field.flag("writeOnly")) {
                keep(field, value, name, depth + 1).ifPresent(kept -> object.set(name, kept));
            }
        });
        JsonNode example = suggestions(schema).findFirst().orElse(NOTHING);
        int least = schema.get("minProperties").asInt();
        for (String name : Stream.concat(described.stream(), required.stream()).toList()) {
            Schema field = schema.field(name);
            if (object.has(name) || field.flag("writeOnly")) {
                continue;
            }
            JsonNode shown = Words.isUsuallyAbsent(name) ? NOTHING : example.path(name);
            if (required.contains(name) || object.size() < least) {
                object.set(name, fit(field, shown, name, depth + 1));
            } else if (depth < DEEPEST_OPTIONAL && isUsuallySet(field, name, given.path(name), shown)) {
                keep(field, shown, name, depth + 1)
                        .or(() -> make(field, name, depth + 1))
                        .ifPresent(value -> object.set(name, value));
            }
        }
        return object;
    }

    /** Whether a vendor would set an optional field by itself. It leaves most alone that the client has set to null. */
    private static boolean isUsuallySet(Schema field, String name, JsonNode given, JsonNode example) {
        if (Words.isUsuallyAbsent(name)) {
            return false;
        }
        if (Words.isStatus(name) || field.all("default").findAny().isPresent()) {
            return true;
        }
        boolean suggested = field.flag("readOnly")
                || !example.isMissingNode()
                || suggestions(field).findAny().isPresent();
        return suggested && (!given.isNull() || Words.isSetOnCreation(name));
    }

    private static JsonNode array(Schema schema, JsonNode given, String name, int depth) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        given.valueStream()
                .limit(schema.get("maxItems").asLong(Long.MAX_VALUE))
                .forEach(element -> keep(schema.element(array.size()), element, name, depth + 1)
                        .ifPresent(array::add));
        while (array.size() < schema.get("minItems").asInt()) {
            Schema element = schema.element(array.size());
            JsonNode made = fit(element, NOTHING, name, depth + 1);
            array.add(Stream.concat(Stream.of(made), Samples.of(element, name, array.size()))
                    .filter(value ->
                            element.accepts(value) && array.valueStream().noneMatch(value::equals))
                    .findFirst()
                    .orElse(made));
        }
        return array;
    }
}
