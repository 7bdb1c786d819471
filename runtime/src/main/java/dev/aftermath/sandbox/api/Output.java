package dev.aftermath.sandbox.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.schema.Schema;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an operation answers.
 *
 * @param contents by status, by range as in {@code 4XX}, or under {@code default}
 */
public record Output(Map<String, Content> contents) {
    public static final String JSON = "application/json";

    private static final Pattern SUCCESS = Pattern.compile("2\\d\\d");

    /** The body of a reply. With no media type, there is none. */
    public record Content(String mediaType, Schema schema) {
        public static final Content NONE = new Content("", Schema.ANY);
    }

    /** The lowest status of a success. It is 201 just where a record was created, if there is a choice. */
    private int status(boolean created) {
        return contents.keySet().stream()
                .filter(SUCCESS.asMatchPredicate())
                .map(Integer::valueOf)
                .min(Comparator.comparing((Integer status) -> (status == 201) != created)
                        .thenComparing(status -> status))
                .orElse(200);
    }

    private Content contentOf(int status) {
        return Stream.of(Integer.toString(status), status / 100 + "XX", "default")
                .flatMap(key -> Stream.ofNullable(contents.get(key)))
                .findFirst()
                .orElse(Content.NONE);
    }

    public boolean mayCreate() {
        return contents.containsKey("201");
    }

    /** The schema of a success. */
    public Schema schema() {
        return contentOf(status(false)).schema().usual();
    }

    /** A success, whose body is made to fit its schema. */
    public Reply success(boolean created, Function<Schema, JsonNode> body) {
        int status = status(created);
        Content content = contentOf(status);
        if (content.mediaType().isEmpty() || status == 204 || status == 205) {
            return Reply.of(status);
        }
        return reply(
                status,
                content,
                content.schema().fit(body.apply(content.schema().usual())));
    }

    /** Gives a {@link Reply#error} the shape of the vendor's errors, which its SDK expects. Any other reply stays as it is. */
    public Reply inVendorsWords(Reply reply) {
        Content content = contentOf(reply.status());
        JsonNode message = reply.body().path("error");
        boolean plain = reply.body().size() == (reply.body().has("field") ? 2 : 1) && message.isTextual();
        Schema schema = content.schema().usual();
        if (reply.status() < 400
                || !plain
                || (schema.fields().isEmpty() && !schema.type().equals("string"))) {
            return reply;
        }
        JsonNode body = content.schema().fit(schema.fields().isEmpty() ? message : error(schema, reply, 0));
        if (body instanceof ObjectNode object && !body.toString().contains(message.toString())) {
            JsonNode told = object.deepCopy().set("error", message);
            body = content.schema().accepts(told) ? told : body;
        }
        Reply shaped = reply(reply.status(), content, body);
        return new Reply(reply.status(), body, reply.headers().isEmpty() ? shaped.headers() : reply.headers());
    }

    /** Puts the message, the field and the status wherever the schema has a usual name for them. */
    private static JsonNode error(Schema schema, Reply reply, int depth) {
        ObjectNode error = Json.object();
        for (String name : schema.fields()) {
            Schema field = schema.field(name).usual();
            boolean nests = depth < 2 && name.matches("(?i)errors?|details?");
            if (nests && field.type().equals("object")) {
                error.set(name, error(field, reply, depth + 1));
            } else if (nests && field.type().equals("array")) {
                error.putArray(name).add(error(field.element(0).usual(), reply, depth + 1));
            } else if (name.matches("(?i)(error_?)?(message|description|detail)|error")) {
                error.set(name, reply.body().path("error"));
            } else if (name.matches("(?i)field|param(eter)?")) {
                error.set(name, reply.body().get("field"));
            } else if (name.matches("(?i)status(_?code)?|code") && field.type().equals("integer")) {
                error.put(name, reply.status());
            }
        }
        return error;
    }

    private static Reply reply(int status, Content content, JsonNode body) {
        Reply reply = Reply.of(status, body);
        boolean usual = content.mediaType().equals(JSON) || content.mediaType().contains("*");
        return usual ? reply : reply.header("Content-Type", content.mediaType());
    }
}
