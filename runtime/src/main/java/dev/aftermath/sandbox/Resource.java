package dev.aftermath.sandbox;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.effect.Origin;
import dev.aftermath.history.Field;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.redact.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a declared resource does on each kind of request. The caller lets one request in at a time. */
final class Resource {
    static final String ID = "id";

    private final Declaration declared;
    private final ObjectNode defaults;
    private final Store store;

    Resource(Declaration declared, String target, Recorder recorder) {
        this.declared = declared;
        defaults = declared.defaultFields();
        String path = new PathTemplate(declared.path()).toString();
        Set<Origin.Trait> traits = declared.identity().stream().map(Field::name).anyMatch(Secrets::isSecret)
                ? Set.of(Origin.Trait.REMOTE, Origin.Trait.SECRET_IDENTITY)
                : Set.of(Origin.Trait.REMOTE);
        store = new Store(new Origin(target, path, traits, declared.version().orElse(null)), declared.name(), recorder);
    }

    Declaration declared() {
        return declared;
    }

    Reply create(Request request, Address collection) {
        Row row = newRow(fields(request, collection), collection);
        store.put(request.callId(), row);
        return reply(201, row);
    }

    Reply replace(Request request, Address address) {
        Optional<Row> old = store.find(address.key());
        return reply(old.isPresent() ? 200 : 201, write(request, address, fields(request, address), old));
    }

    Reply patch(Request request, Address address) {
        Row old = live(address);
        return reply(
                200,
                write(request, address, JsonMerge.merge(old.fields().deepCopy(), object(request)), Optional.of(old)));
    }

    Reply read(Request request, Address address) {
        return reply(200, live(address));
    }

    Reply list(Request request, Address collection) {
        Map<String, List<String>> query = request.query();
        List<JsonNode> matches = candidates(query).stream()
                .filter(collection::holds)
                .filter(row -> query.entrySet().stream()
                        .allMatch(parameter -> new Field(parameter.getKey())
                                .text(row.fields())
                                .filter(parameter.getValue()::contains)
                                .isPresent()))
                .<JsonNode>map(row -> row.fields().deepCopy())
                .toList();
        return Reply.of(200, JsonNodeFactory.instance.arrayNode().addAll(matches));
    }

    Reply cancel(Request request, Address address) {
        Row row = live(address);
        store.cancel(request.callId(), List.of(row));
        return reply(200, row);
    }

    Reply delete(Request request, Address address) {
        cancel(request, address);
        return Reply.of(204);
    }

    /** Keeps the id that the path or the record gives. */
    void seed(Request request, Address address) {
        ObjectNode record = fields(request, address);
        String id = address.id().isEmpty() ? new Field(ID).text(record).orElse("") : address.id();
        store.seed(id.isEmpty() ? newRow(record, address) : rowAt(address.withId(id), record, Optional.empty()));
    }

    void clear() {
        store.clear();
    }

    /** A query that names one identity costs no scan. */
    private List<Row> candidates(Map<String, List<String>> query) {
        List<List<String>> values = declared.identity().stream()
                .map(field -> query.getOrDefault(field.name(), List.of()))
                .toList();
        if (values.stream().allMatch(value -> value.size() == 1)
                && !declared.identity().contains(new Field(ID))) {
            return store.live(Declaration.identityOf(
                    values.stream().map(value -> value.get(0)).toList()));
        }
        return store.rows().stream().filter(store::isLive).toList();
    }

    /** A record with no identity is refused, because its duplicates would pass unseen. */
    private Row newRow(ObjectNode record, Address collection) {
        Address address;
        do {
            address = collection.withId(store.nextId());
        } while (store.find(address.key()).isPresent());
        // Where the identity is the client's own "id", it is read before ours takes its place.
        JsonMerge.fill(record, record.objectNode().put(ID, address.id()));
        String identity = declared.identityOf(record)
                .orElseThrow(() -> new Refusal(
                        400,
                        "The record has no "
                                + declared.identity().stream().map(Field::name).collect(joining(" or no "))
                                + ", so its duplicates can't be found. Set " + declared.property()
                                + ".identity to one of its fields: "
                                + record.propertyStream()
                                        .map(Map.Entry::getKey)
                                        .filter(name -> !name.equals(ID))
                                        .limit(30)
                                        .collect(joining(", "))
                                + "."));
        return new Row(address.key(), identity, record.put(ID, address.id()));
    }

    /** A record keeps its identity unless the write names another. */
    private Row rowAt(Address address, ObjectNode record, Optional<Row> old) {
        Optional<String> named = declared.identityOf(record.put(ID, address.id()));
        String identity = old.filter(row -> named.isEmpty() || named.equals(declared.identityOf(row.fields())))
                .map(Row::identity)
                .orElse(named.orElse(address.key()));
        return new Row(address.key(), identity, record);
    }

    private Row write(Request request, Address address, ObjectNode record, Optional<Row> old) {
        if (declared.rejectsStale()
                && old.isPresent()
                && declared.version().orElseThrow().lower(record, old.get().fields())) {
            throw new Refusal(
                    409,
                    "The record has a higher "
                            + declared.version().orElseThrow().name() + " than this write.");
        }
        Row row = rowAt(address, record, old);
        store.put(request.callId(), row);
        return row;
    }

    private ObjectNode fields(Request request, Address address) {
        ObjectNode record = object(request);
        address.scope()
                .forEach((name, value) ->
                        JsonMerge.fill(record, record.objectNode().put(name, value)));
        JsonMerge.fill(record, defaults);
        return record;
    }

    /** Refuses a version that can't be ordered, because a stale write would pass unseen. */
    private ObjectNode object(Request request) {
        JsonNode body = request.body().isBlank() ? JsonNodeFactory.instance.objectNode() : request.json();
        if (!(body instanceof ObjectNode record)) {
            throw new Refusal(
                    400,
                    "The body of " + request
                            + " is not a JSON object. For other bodies, write a bean that implements Sandbox.");
        }
        declared.version()
                .filter(field ->
                        field.text(record).isPresent() && field.version(record).isEmpty())
                .ifPresent(field -> {
                    throw new Refusal(
                            400,
                            "The record's " + field.name()
                                    + " is neither a number nor an ISO 8601 time with an offset, so it can't be ordered. Set "
                                    + declared.property() + ".version to a field that is.");
                });
        return record;
    }

    private Row live(Address address) {
        return store.find(address.key())
                .orElseThrow(() -> new Refusal(
                        404, "No live record of " + declared.path() + " has the id '" + address.id() + "'."));
    }

    /** A copy, because a Sandbox bean may change what it is given. */
    private static Reply reply(int status, Row row) {
        return Reply.of(status, row.fields().deepCopy());
    }

    Store store() {
        return store;
    }
}
