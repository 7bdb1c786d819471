package dev.aftermath.sandbox.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.history.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that is asked of one value. It is a view of a document, whose references it follows only on demand, so a large
 * document costs little and a recursive one is no problem.
 */
public final class Schema {
    public static final Schema ANY = new Schema(MissingNode.getInstance(), List.of(), List.of());

    /** An {@code anyOf} or a {@code oneOf}, with the schema object that has it. */
    private record Choice(JsonNode owner, String keyword) {}

    private final JsonNode document;
    /** The schema objects that must all hold, with those of each {@code $ref} and {@code allOf} among them. */
    private final List<JsonNode> parts;

    private final List<Choice> choices;

    private Schema(JsonNode document, List<JsonNode> parts, List<Choice> choices) {
        this.document = document;
        this.parts = parts;
        this.choices = choices;
    }

    /** Each {@code $ref} in the document must be a {@code #} and a JSON Pointer into it. */
    public static Schema of(JsonNode document, JsonNode... nodes) {
        return new Schema(document, List.of(), List.of()).and(Stream.of(nodes));
    }

    private Schema and(Stream<JsonNode> nodes) {
        Schema all = new Schema(document, new ArrayList<>(parts), new ArrayList<>(choices));
        nodes.forEach(all::add);
        return all;
    }

    private void add(JsonNode node) {
        if (node.isMissingNode() || has(node)) {
            return;
        }
        parts.add(node);
        if (node.path("$ref").isTextual()) {
            add(document.at(node.path("$ref").asText().substring(1)));
        }
        node.path("allOf").forEach(this::add);
        Stream.of("anyOf", "oneOf")
                .filter(keyword -> !node.path(keyword).isEmpty())
                .forEach(keyword -> choices.add(new Choice(node, keyword)));
    }

    // Two schema objects that read alike are still two.
    @SuppressWarnings("ReferenceEquality")
    private boolean has(JsonNode node) {
        return parts.stream().anyMatch(part -> part == node);
    }

    Schema nested(Stream<JsonNode> nodes) {
        return of(document).and(nodes);
    }

    List<JsonNode> parts() {
        return parts;
    }

    /** The values of a keyword, in each part that has it. */
    Stream<JsonNode> all(String keyword) {
        return parts.stream().filter(part -> part.has(keyword)).map(part -> part.get(keyword));
    }

    /** A keyword's first value, or a missing node. */
    public JsonNode get(String keyword) {
        return all(keyword).findFirst().orElse(MissingNode.getInstance());
    }

    boolean flag(String keyword) {
        return all(keyword).anyMatch(JsonNode::asBoolean);
    }

    /** This schema with each option of its first open choice, or nothing where it has none. */
    List<Schema> alternatives() {
        if (choices.isEmpty()) {
            return List.of();
        }
        Choice choice = choices.get(0);
        Schema rest = new Schema(document, parts, choices.subList(1, choices.size()));
        return choice.owner()
                .path(choice.keyword())
                .valueStream()
                .map(option -> rest.and(Stream.of(option, discriminated(choice.owner(), option))))
                .toList();
    }

    boolean wantsOneAlternative() {
        return choices.get(0).keyword().equals("oneOf");
    }

    /** What a discriminator asks of an option: its name in the mapping, or else the name of its schema. */
    private static JsonNode discriminated(JsonNode owner, JsonNode option) {
        String field = owner.at("/discriminator/propertyName").asText();
        String name = lastSegment(option.path("$ref"));
        if (field.isEmpty() || name.isEmpty()) {
            return MissingNode.getInstance();
        }
        ObjectNode schema = Json.object();
        schema.putArray("required").add(field);
        ArrayNode names = schema.putObject("properties").putObject(field).putArray("enum");
        owner.at("/discriminator/mapping")
                .propertyStream()
                .filter(entry -> lastSegment(entry.getValue()).equals(name))
                .forEach(entry -> names.add(entry.getKey()));
        if (names.isEmpty()) {
            names.add(name);
        }
        return schema;
    }

    private static String lastSegment(JsonNode reference) {
        return reference.asText().substring(reference.asText().lastIndexOf('/') + 1);
    }

    /** The first option of each choice. It tells the shape of a reply that may be one of several things. */
    public Schema usual() {
        return choices.isEmpty() ? this : alternatives().get(0).usual();
    }

    /** The type that it names, or that its keywords imply. It is empty where any will do. */
    public String type() {
        return all("type")
                .flatMap(Schema::oneOrMany)
                .filter(type -> !type.equals("null"))
                .findFirst()
                .orElseGet(() ->
                        !get("properties").isMissingNode() || get("required").isArray()
                                ? "object"
                                : get("items").isMissingNode() ? "" : "array");
    }

    static Stream<String> oneOrMany(JsonNode names) {
        return (names.isArray() ? names.valueStream() : Stream.of(names)).map(JsonNode::asText);
    }

    /** The names of the fields that it describes. */
    public List<String> fields() {
        return all("properties")
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    List<String> required() {
        return all("required")
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .distinct()
                .toList();
    }

    public Schema field(String name) {
        return nested(parts.stream().flatMap(part -> {
            List<JsonNode> named = Stream.concat(
                            Stream.ofNullable(part.path("properties").get(name)),
                            part.path("patternProperties")
                                    .propertyStream()
                                    .filter(entry -> Patterns.matches(entry.getKey(), name))
                                    .map(Map.Entry::getValue))
                    .toList();
            return named.isEmpty() ? Stream.of(part.path("additionalProperties")) : named.stream();
        }));
    }

    public Schema element(int index) {
        return nested(parts.stream()
                .map(part -> part.path("prefixItems").has(index)
                        ? part.path("prefixItems").get(index)
                        : part.path("items")));
    }

    /** The values of its {@code enum} or {@code const}, if it has one. */
    public List<JsonNode> constants() {
        return Stream.concat(all("const"), all("enum").flatMap(JsonNode::valueStream))
                .filter(value -> !value.isNull() && accepts(value))
                .toList();
    }

    /** Whether both describe the fields of one named type. */
    public boolean isSameTypeAs(Schema other) {
        return !fields().isEmpty() && fields().equals(other.fields());
    }

    /** Whether a reply may hold this value. */
    public boolean accepts(JsonNode value) {
        return Validator.OF_REPLIES.check(this, value, "").isEmpty();
    }

    /** Why a request may not hold this value, in a sentence that names the field and shows none of its values. */
    public Optional<Mismatch> checkRequest(JsonNode value, String name) {
        return Validator.OF_REQUESTS.check(this, value, name);
    }

    /** Gives the texts of a form, a query or a header the types that this schema asks for, where they can be read so. */
    public JsonNode typed(JsonNode texts) {
        return Coercion.apply(this, texts);
    }

    /** A reply that keeps as much of a value as fits, and makes up what it lacks. The value may be a missing node. */
    public JsonNode fit(JsonNode value) {
        return parts.isEmpty() && !value.isMissingNode() ? value : Fitter.fit(this, value, "", 0);
    }
}
