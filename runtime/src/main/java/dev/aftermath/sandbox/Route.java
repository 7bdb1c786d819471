package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.Layout.Kind;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.api.Refusal;
import dev.aftermath.sandbox.schema.Schema;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One request at the operation that answers it. */
final class Route {
    /** The variable for the last word of an action that no description names. */
    static final String ACTION = "record.action";

    private final Resource resource;
    private final RecordType type;
    private final Layout.Placed placed;
    private final Operation operation;
    private final Request request;
    private final Map<String, String> variables;

    /** Takes the variables of the operation's path, still percent-encoded. */
    Route(Resource resource, Layout.Placed placed, Request request, Map<String, String> variables) {
        this.resource = resource;
        this.placed = placed;
        this.request = request;
        this.variables = new LinkedHashMap<>(variables);
        type = resource.model().type();
        operation = placed.operation();
    }

    Operation operation() {
        return operation;
    }

    /** {@code basePath} is that of the client's base URL. */
    Reply answer(String basePath) {
        String action = Optional.ofNullable(variables.remove(ACTION)).orElse(placed.action());
        JsonNode body =
                operation.input().read(request, Address.ofCollection(variables).scope());
        Address address = placed.namesRecord() ? Address.ofRecord(variables) : Address.ofCollection(variables);
        // Every OAuth 2 request for an access token has this field (RFC 6749, section 4).
        boolean logsIn = body.has("grant_type") && request.path().matches("(?i).*(token|auth).*");
        if (placed.kind() == Kind.QUESTION || (logsIn && resource.model().generated())) {
            return operation
                    .output()
                    .success(false, schema -> schema.equals(Schema.ANY) ? Json.object() : MissingNode.getInstance());
        }
        return switch (placed.kind()) {
            case LIST -> listed(resource.list(address, criteria(body)));
            case LOOKUP -> lookUp(address, criteria(body));
            case CREATE -> create(address, fields(body), basePath);
            case REPLACE -> replace(address, fields(body), basePath);
            default -> {
                // A 404 comes before any precondition (RFC 9110, section 13.2.1).
                Row row = resource.live(address);
                yield Preconditions.failure(request, () -> Optional.of(tagOf(row)))
                        .orElseGet(() -> onRecord(address, row, action, body));
            }
        };
    }

    private Reply onRecord(Address address, Row row, String action, JsonNode body) {
        ObjectNode record = row.fields().deepCopy();
        switch (placed.kind()) {
            case CANCEL -> {
                resource.cancel(request.callId(), row);
                return reply(false, record);
            }
            case UPDATE -> {
                boolean isPatch = body.isArray() && body.path(0).has("op");
                return written(
                        address, isPatch ? JsonPatch.apply(record, body) : JsonMerge.merge(record, fields(body)));
            }
            case ACTION -> {
                return act(address, record, action, fields(body));
            }
            default -> {
                // GET /orders/7/items shows that field of the order, if it has one.
                Reply read = record.has(action)
                        ? operation.output().success(false, schema -> record.get(action))
                        : reply(false, record);
                return read.header(Preconditions.ETAG, tagOf(row));
            }
        }
    }

    private Reply act(Address address, ObjectNode record, String action, ObjectNode fields) {
        Schema reply = operation.output().schema();
        ObjectNode shown = JsonMerge.merge(record.deepCopy(), withoutNulls(fields));
        // The amount of a refund is not that of its charge, where the reply shows that they are different things.
        if (reply.fields().isEmpty() || type.schema().fields().isEmpty() || reply.isSameTypeAs(type.schema())) {
            Actions.note(shown, request.method(), action, type.schema().fields().isEmpty() ? reply : type.schema());
            return written(address, shown);
        }
        JsonMerge.fill(record, withoutNulls(fields));
        Actions.note(record, request.method(), action, type.schema());
        Actions.note(shown, request.method(), action, reply);
        resource.write(request.callId(), address, record);
        return reply(false, shown);
    }

    /** Most clients write an unset field as null, and only a patch means a removal by that. */
    private static ObjectNode withoutNulls(ObjectNode fields) {
        return JsonMerge.merge(Json.object(), fields);
    }

    private Reply written(Address address, ObjectNode record) {
        Row row = resource.write(request.callId(), address, record);
        return reply(false, row.fields()).header(Preconditions.ETAG, tagOf(row));
    }

    /** The query, and for {@code POST /charges/search} the plain fields of the body. */
    private Map<String, List<String>> criteria(JsonNode body) {
        Map<String, List<String>> criteria = new LinkedHashMap<>(request.query());
        body.forEachEntry((name, value) -> {
            if (request.method().equals("POST") && value.isValueNode() && !value.isNull()) {
                criteria.putIfAbsent(name, List.of(value.asText()));
            }
        });
        return criteria;
    }

    private Reply lookUp(Address address, Map<String, List<String>> criteria) {
        List<JsonNode> records = resource.lookUp(address.scope(), criteria);
        Schema reply = operation.output().schema();
        if (!reply.isSameTypeAs(type.schema()) && Listing.isList(reply, type.name())) {
            return listed(records);
        }
        // GET /account asks for nothing in particular, so there is one even before POST /account.
        if (records.isEmpty() && !(criteria.isEmpty() && address.scope().isEmpty())) {
            throw new Refusal(404, "No live record of " + placed.collection() + " matches " + request + ".");
        }
        JsonNode record = records.isEmpty() ? resource.completed(Json.object(), address) : records.get(0);
        String tag = Preconditions.tagOf(record);
        return Preconditions.failure(request, () -> Optional.of(tag))
                .orElseGet(() -> reply(false, record).header(Preconditions.ETAG, tag));
    }

    private Reply listed(List<JsonNode> matches) {
        List<JsonNode> records = matches.stream()
                .skip(resource.model().generated() ? Listing.skipped(request.query(), operation.input()) : 0)
                .toList();
        String tag = Preconditions.tagOf(records);
        return Preconditions.failure(request, () -> Optional.of(tag))
                .orElseGet(() -> operation
                        .output()
                        .success(false, schema -> Listing.of(records, type, schema))
                        .header(Preconditions.ETAG, tag));
    }

    /** A precondition is about what the path names, which is the collection's list unless the path has the id. */
    private Reply create(Address address, ObjectNode fields, String basePath) {
        boolean listed = resource.model().operations().stream().anyMatch(each -> each.kind() == Kind.LIST);
        return Preconditions.failure(
                        request,
                        () -> placed.namesRecord()
                                ? resource.find(address).map(Route::tagOf)
                                : Optional.of(Preconditions.tagOf(resource.list(address, Map.of())))
                                        .filter(tag -> listed))
                .orElseGet(() -> {
                    Row row = resource.create(request.callId(), address, fields);
                    return located(reply(true, row.fields()), row, basePath).header(Preconditions.ETAG, tagOf(row));
                });
    }

    private Reply replace(Address path, ObjectNode fields, String basePath) {
        // PUT /pets has the record's id in its body.
        Address address = placed.namesRecord() || !resource.model().isCreatable()
                ? path
                : path.withId(fields.path(type.idField()).asText(""));
        Optional<Row> old = resource.find(address);
        return Preconditions.failure(request, () -> old.map(Route::tagOf)).orElseGet(() -> {
            Row row = resource.write(request.callId(), address, resource.completed(fields, address));
            Reply reply = located(reply(old.isEmpty(), row.fields()), row, basePath);
            // A reply to PUT has a tag only if the content was saved just as it came (RFC 9110, section 9.3.4).
            return type.schema().fit(row.fields()).equals(request.json())
                    ? reply.header(Preconditions.ETAG, tagOf(row))
                    : reply;
        });
    }

    private Reply located(Reply reply, Row row, String basePath) {
        if (reply.status() != 201) {
            return reply;
        }
        String suffix = request.path().endsWith(".json") ? ".json" : "";
        String collection = request.path().replaceFirst(placed.namesRecord() ? "/[^/]*/?$" : "(/|\\.json)$", "");
        String id =
                URLEncoder.encode(resource.idOf(row), StandardCharsets.UTF_8).replace("+", "%20");
        return reply.header("Location", basePath + collection + "/" + id + suffix);
    }

    private Reply reply(boolean created, JsonNode record) {
        // The number that GET /accounts/7/balance gives is not the account's id.
        return operation
                .output()
                .success(
                        created,
                        schema -> placed.action().isEmpty() || schema.type().matches("object|")
                                ? type.shown(record, schema)
                                : MissingNode.getInstance());
    }

    private static String tagOf(Row row) {
        return Preconditions.tagOf(row.fields());
    }

    /** Where nothing describes an operation, a body with no fields is more likely a mistake than a record. */
    private ObjectNode fields(JsonNode body) {
        if (!body.isObject() && !resource.model().generated()) {
            throw new Refusal(
                    400,
                    "The body of " + request
                            + " is neither a JSON object nor a form. For other bodies, write a bean that implements Sandbox.");
        }
        return type.fieldsOf(body);
    }
}
