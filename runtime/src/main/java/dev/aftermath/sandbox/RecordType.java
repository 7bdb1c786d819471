package dev.aftermath.sandbox;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.effect.Values;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.Layout.Kind;
import dev.aftermath.sandbox.Layout.Placed;
import dev.aftermath.sandbox.api.Input;
import dev.aftermath.sandbox.schema.Samples;
import dev.aftermath.sandbox.schema.Schema;
import dev.aftermath.sandbox.schema.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the records of a resource look like, and how a reply shows one.
 *
 * @param name the resource's, such as {@code charges}
 * @param variable what a path calls a record's id
 * @param idSchemas what replies and paths ask of that id
 */
record RecordType(String name, Schema schema, String idField, String variable, List<Schema> idSchemas) {
    /** Holds a body that is no object. */
    static final String VALUE = "value";

    private static final Pattern ID_LIKE = Pattern.compile(".*(Id|ID|_id|[Rr]eference)|ref|token|number");

    /** Goes by the reply that shows the most of one record: that of a read, or else of a write. */
    static RecordType of(String name, List<Placed> operations) {
        Optional<Placed> onRecord =
                operations.stream().filter(Placed::namesRecord).findFirst();
        String variable = onRecord.map(
                        placed -> placed.operation().path().toString().replaceAll(".*\\{|}.*", ""))
                .orElse("id");
        RecordType unknown = new RecordType(name, Schema.ANY, "id", variable, List.of());
        List<Schema> replies = operations.stream()
                .filter(placed -> placed.action().isEmpty()
                        && !Set.of(Kind.CANCEL, Kind.LIST, Kind.LOOKUP).contains(placed.kind()))
                .sorted(comparing(placed -> placed.kind() != Kind.READ || !placed.namesRecord()))
                .map(placed -> placed.operation().output().schema())
                .map(reply -> unknown.envelopeIn(reply)
                        .map(field -> reply.field(field).usual())
                        .orElse(reply))
                .toList();
        Schema schema = replies.stream()
                .filter(reply -> !reply.fields().isEmpty())
                .findFirst()
                .orElse(Schema.ANY);
        Stream<Schema> inPath = onRecord
                .flatMap(placed -> placed.operation().input().parameter("path", variable))
                .map(Input.Parameter::schema)
                .stream();
        List<Schema> idSchemas = Stream.concat(replies.stream().flatMap(unknown::idSchemasIn), inPath)
                .toList();
        return new RecordType(name, schema, unknown.idFieldIn(schema).orElse("id"), variable, idSchemas);
    }

    /** Those of the places where {@link #shown} may put the id. */
    private Stream<Schema> idSchemasIn(Schema reply) {
        if (reply.type().matches("string|integer")) {
            return Stream.of(reply);
        }
        return idFieldIn(reply)
                .map(Stream::of)
                .orElseGet(() -> reply.fields().stream().filter(ID_LIKE.asMatchPredicate()))
                .map(field -> reply.field(field).usual());
    }

    private Optional<String> idFieldIn(Schema reply) {
        List<String> fields = reply.fields();
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        String singular = name.replaceFirst("ies$", "y").replaceFirst("s$", "");
        Stream<String> usual =
                Stream.of(variable, "id", singular + "id", "uuid", "sid", name.replaceFirst("es$", "") + "id");
        return usual.flatMap(
                        id -> fields.stream().filter(field -> Words.plain(field).equals(Words.plain(id))))
                .filter(field -> reply.field(field).type().matches("string|integer|number"))
                .findFirst();
    }

    /** The field that holds the record, as in <code>{"data": {"id": 7}}</code>. */
    private Optional<String> envelopeIn(Schema reply) {
        if (idFieldIn(reply).isPresent()) {
            return Optional.empty();
        }
        return reply.fields().stream()
                .filter(field -> field.matches("data|result|item|record|resource|response|payload")
                        || Words.plain(name).startsWith(Words.plain(field).replaceFirst("y$", "")))
                .filter(field -> idFieldIn(reply.field(field).usual()).isPresent())
                .findFirst();
    }

    /** An id such as {@code charges-1}, or where that doesn't fit, one that does. */
    String idLike(String plain) {
        return idSchemas.stream()
                .flatMap(source -> Samples.ids(source, plain))
                .map(JsonNode::asText)
                .filter(id -> idSchemas.stream().allMatch(asked -> fits(asked, id)))
                .findFirst()
                .orElse(plain);
    }

    private static boolean fits(Schema schema, String id) {
        return schema.accepts(schema.typed(new TextNode(id)));
    }

    /** An id as its record holds it. */
    JsonNode typedId(String id) {
        return schema.field(idField).typed(new TextNode(id));
    }

    /** The fields of a request, which may have them in an envelope too. */
    ObjectNode fieldsOf(JsonNode body) {
        if (!(body instanceof ObjectNode fields)) {
            return Json.object().set(VALUE, body);
        }
        String only = fields.size() == 1 ? fields.fieldNames().next() : "";
        boolean wrapped = !schema.fields().isEmpty()
                && !schema.fields().contains(only)
                && (only.equals("data")
                        || Words.plain(name).startsWith(Words.plain(only).replaceFirst("y$", "")));
        return wrapped && fields.get(only) instanceof ObjectNode inner ? inner : fields;
    }

    /** What a reply with this schema is to show of a record. It is a copy, because a Sandbox bean may change it. */
    JsonNode shown(JsonNode record, Schema reply) {
        ObjectNode fields = record.deepCopy();
        fields.remove(Values.ACTIONS);
        Optional<String> envelope = envelopeIn(reply);
        if (envelope.isPresent()) {
            return Json.object()
                    .set(
                            envelope.get(),
                            shown(fields, reply.field(envelope.get()).usual()));
        }
        if (reply.type().matches("object|") && reply.constants().isEmpty()) {
            if (fields.has(idField)) {
                // A reply with no usual name for the id has it in a field such as transactionId, which the client
                // didn't send.
                idFieldIn(reply)
                        .or(() -> reply.fields().stream()
                                .filter(field -> ID_LIKE.matcher(field).matches() && !fields.hasNonNull(field))
                                .findFirst())
                        .ifPresent(field -> fields.set(field, fields.get(idField)));
            }
            return fields;
        }
        return Stream.of(VALUE, idField)
                .flatMap(field -> Stream.ofNullable(fields.get(field)))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
