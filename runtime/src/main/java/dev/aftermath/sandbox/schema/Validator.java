package dev.aftermath.sandbox.schema;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the first rule of a schema that a value breaks. */
enum Validator {
    OF_REQUESTS("readOnly"),
    OF_REPLIES("writeOnly");

    // 1 and 1.0 are one value.
    private static final Comparator<JsonNode> BY_VALUE = (one, other) -> one.isNumber() && other.isNumber()
            ? one.decimalValue().compareTo(other.decimalValue())
            : one.equals(other) ? 0 : 1;

    /** Marks a field that is required only in the other direction. */
    private final String exempting;

    Validator(String exempting) {
        this.exempting = exempting;
    }

    Optional<Mismatch> check(Schema schema, JsonNode value, String field) {
        if (value.isNull() && schema.flag("nullable")) {
            return Optional.empty();
        }
        for (JsonNode part : schema.parts()) {
            Optional<Mismatch> mismatch = part.propertyStream()
                    .flatMap(keyword -> Stream.ofNullable(problem(keyword.getKey(), keyword.getValue(), part, value)))
                    .findFirst()
                    .or(() -> Optional.of("is not allowed").filter(any -> part.isBoolean() && !part.asBoolean()))
                    .map(problem -> new Mismatch(field, problem))
                    .or(() -> conditions(schema, part, value, field));
            if (mismatch.isPresent()) {
                return mismatch;
            }
        }
        List<Schema> alternatives = schema.alternatives();
        if (!alternatives.isEmpty()) {
            return choice(schema, alternatives, value, field);
        }
        return value.isObject() ? fields(schema, value, field) : elements(schema, value, field);
    }

    private static @Nullable String problem(String keyword, JsonNode rule, JsonNode part, JsonNode value) {
        return switch (keyword) {
            case "type" ->
                unless(
                        Schema.oneOrMany(rule).anyMatch(type -> hasType(value, type)),
                        "must be of the type " + Schema.oneOrMany(rule).collect(joining(" or ")));
            case "const" -> rule.equals(BY_VALUE, value) ? null : "must be " + rule;
            case "enum" ->
                rule.valueStream().anyMatch(each -> each.equals(BY_VALUE, value))
                        ? null
                        : "must be one of "
                                + rule.valueStream()
                                        .limit(20)
                                        .map(JsonNode::toString)
                                        .collect(joining(", "));
            case "pattern" ->
                unless(
                        !value.isTextual() || Patterns.matches(rule.asText(), value.asText()),
                        "must match " + rule.asText());
            case "minLength", "maxLength" ->
                value.isTextual()
                        ? size(keyword, rule, value.asText().codePoints().count(), "characters")
                        : null;
            case "minItems", "maxItems" -> value.isArray() ? size(keyword, rule, value.size(), "elements") : null;
            case "minProperties", "maxProperties" ->
                value.isObject() ? size(keyword, rule, value.size(), "fields") : null;
            case "uniqueItems" ->
                unless(
                        !rule.asBoolean()
                                || !value.isArray()
                                || value.valueStream().distinct().count() == value.size(),
                        "must hold no element twice");
            default -> value.isNumber() && rule.isNumber() ? bound(keyword, rule.decimalValue(), part, value) : null;
        };
    }

    private static @Nullable String bound(String keyword, BigDecimal limit, JsonNode part, JsonNode value) {
        int order = value.decimalValue().compareTo(limit);
        // In OpenAPI 3.0 the exclusive keywords are flags on the other two.
        return switch (keyword) {
            case "minimum" ->
                part.path("exclusiveMinimum").booleanValue()
                        ? bound("exclusiveMinimum", limit, part, value)
                        : unless(order >= 0, "must be at least " + limit);
            case "maximum" ->
                part.path("exclusiveMaximum").booleanValue()
                        ? bound("exclusiveMaximum", limit, part, value)
                        : unless(order <= 0, "must be at most " + limit);
            case "exclusiveMinimum" -> unless(order > 0, "must be more than " + limit);
            case "exclusiveMaximum" -> unless(order < 0, "must be less than " + limit);
            case "multipleOf" ->
                unless(
                        limit.signum() == 0
                                || value.decimalValue().remainder(limit).signum() == 0,
                        "must be a multiple of " + limit);
            default -> null;
        };
    }

    private static @Nullable String size(String keyword, JsonNode limit, long size, String unit) {
        return keyword.startsWith("min")
                ? unless(size >= limit.asLong(), "must have at least " + limit + " " + unit)
                : unless(size <= limit.asLong(), "must have at most " + limit + " " + unit);
    }

    private static @Nullable String unless(boolean holds, String problem) {
        return holds ? null : problem;
    }

    private static boolean hasType(JsonNode value, String type) {
        return switch (type) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "string" -> value.isTextual();
            case "number" -> value.isNumber();
            case "integer" -> value.isNumber() && value.canConvertToExactIntegral();
            case "boolean" -> value.isBoolean();
            case "null" -> value.isNull();
            default -> true;
        };
    }

    private Optional<Mismatch> conditions(Schema schema, JsonNode part, JsonNode value, String field) {
        if (part.has("not") && holds(schema, part.get("not"), value)) {
            return Optional.of(new Mismatch(field, "has a value that the schema rules out"));
        }
        if (part.has("contains")
                && value.isArray()
                && part.path("minContains").asInt(1) > 0
                && value.valueStream().noneMatch(element -> holds(schema, part.get("contains"), element))) {
            return Optional.of(new Mismatch(field, "lacks an element that the schema asks for"));
        }
        if (!part.has("if")) {
            return Optional.empty();
        }
        JsonNode branch = part.path(holds(schema, part.get("if"), value) ? "then" : "else");
        return check(schema.nested(Stream.of(branch)), value, field);
    }

    private boolean holds(Schema schema, JsonNode node, JsonNode value) {
        return check(schema.nested(Stream.of(node)), value, "").isEmpty();
    }

    /** Where no alternative fits, the one that got furthest into the value is most likely the one that was meant. */
    private Optional<Mismatch> choice(Schema schema, List<Schema> alternatives, JsonNode value, String field) {
        if (!schema.wantsOneAlternative()
                && alternatives.stream()
                        .anyMatch(each -> check(each, value, field).isEmpty())) {
            return Optional.empty();
        }
        List<Mismatch> mismatches = alternatives.stream()
                .flatMap(each -> check(each, value, field).stream())
                .toList();
        return switch (alternatives.size() - mismatches.size()) {
            case 0 ->
                mismatches.stream()
                        .max(comparingInt((Mismatch each) -> each.field().split("[.\\[]", -1).length)
                                .thenComparing(each -> !each.problem().startsWith("must be one of")));
            case 1 -> Optional.empty();
            default -> Optional.of(new Mismatch(field, "fits more than one schema of a oneOf"));
        };
    }

    private Optional<Mismatch> fields(Schema schema, JsonNode object, String field) {
        String prefix = field.isEmpty() ? "" : field + ".";
        Stream<String> dependent = schema.all("dependentRequired")
                .flatMap(JsonNode::propertyStream)
                .filter(entry -> object.has(entry.getKey()))
                .map(Map.Entry::getValue)
                .flatMap(Schema::oneOrMany);
        boolean closed = schema.all("unevaluatedProperties").anyMatch(rule -> !rule.asBoolean(true));
        return Stream.concat(schema.required().stream(), dependent)
                .filter(name -> !object.has(name) && !schema.field(name).flag(exempting))
                .map(name -> new Mismatch(prefix + name, "is required"))
                .findFirst()
                .or(() -> object.propertyStream()
                        .flatMap(entry -> {
                            Schema asked = schema.field(entry.getKey());
                            return closed && asked.parts().isEmpty()
                                    ? Stream.of(new Mismatch(prefix + entry.getKey(), "is not allowed"))
                                    : check(asked, entry.getValue(), prefix + entry.getKey()).stream();
                        })
                        .findFirst());
    }

    private Optional<Mismatch> elements(Schema schema, JsonNode array, String field) {
        return IntStream.range(0, array.size())
                .mapToObj(i -> check(schema.element(i), array.get(i), field + "[" + i + "]"))
                .flatMap(Optional::stream)
                .findFirst();
    }
}
