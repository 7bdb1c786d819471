package dev.aftermath.sandbox.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an operation takes.
 *
 * @param bodies by media type or range. With none, any body will do.
 * @param key where it takes an idempotency key, if its description says so
 */
public record Input(
        List<Parameter> parameters, Map<String, Schema> bodies, boolean needsBody, Optional<Idempotency> key) {
    public static final Input ANY = new Input(List.of(), Map.of(), false, Optional.empty());

    private static final String FORM = "application/x-www-form-urlencoded";

    /**
     * A value outside the body.
     *
     * @param place {@code path}, {@code query} or {@code header}
     * @param separator what stands between the elements of a list, or nothing where each comes under the name again
     */
    public record Parameter(String name, String place, boolean required, Schema schema, String separator) {

        private JsonNode valueIn(Request request, Map<String, String> variables) {
            List<String> texts = switch (place) {
                case "path" -> Stream.ofNullable(variables.get(name)).toList();
                case "header" -> request.header(name).stream().toList();
                default -> request.query().getOrDefault(name, List.of());
            };
            if (texts.isEmpty()) {
                return place.equals("query") ? nested(request).path(name) : MissingNode.getInstance();
            }
            if (texts.size() == 1 && !schema.type().equals("array")) {
                return new TextNode(texts.get(0));
            }
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(texts.stream()
                            .flatMap(text -> separator.isEmpty()
                                    ? Stream.of(text)
                                    : Stream.of(text.split(Pattern.quote(separator) + " *", -1)))
                            .map(TextNode::new)
                            .toList());
        }

        /** A query such as {@code created[gte]=7} reads as a form does. */
        private static JsonNode nested(Request request) {
            String query = request.uri().substring(request.path().length()).replaceFirst("^\\?", "");
            return new Request("", "", Map.of("Content-Type", FORM), query, 0).fields();
        }
    }

    public Optional<Parameter> parameter(String place, String name) {
        return parameters.stream()
                .filter(each -> each.place().equals(place) && each.name().equals(name))
                .findFirst();
    }

    /**
     * Refuses a request that is forbidden, and gives the body of any other: an empty object where it has none, and a text
     * where it is neither JSON nor a form.
     *
     * @param variables the path's, decoded
     */
    public JsonNode read(Request request, Map<String, String> variables) {
        for (Parameter parameter : parameters) {
            JsonNode value = parameter.valueIn(request, variables);
            String kind = parameter.place().equals("header") ? "header" : parameter.place() + " parameter";
            if (!value.isMissingNode()) {
                require(parameter.schema(), parameter.schema().typed(value), kind, parameter.name());
            } else if (parameter.required()) {
                throw new Refusal(400, "The " + kind + " " + parameter.name() + " is required.", parameter.name());
            }
        }
        String type = mediaType(request.header("Content-Type").orElse(Output.JSON));
        return request.body().isBlank() ? noBody(request) : body(request, type);
    }

    private JsonNode noBody(Request request) {
        if (needsBody) {
            bodies.values().stream().findFirst().ifPresent(schema -> require(schema, Json.object(), "field", ""));
            // An empty form is a form.
            if (!bodies.containsKey(FORM)) {
                throw new Refusal(400, "The body of " + request + " is required.");
            }
        }
        return Json.object();
    }

    private JsonNode body(Request request, String type) {
        JsonNode fields = request.fields();
        boolean isForm = type.equals(FORM) || type.startsWith("multipart/");
        if (bodies.isEmpty()) {
            return fields.isMissingNode() ? new TextNode(request.body()) : fields;
        }
        Schema schema = schemaFor(type);
        if (!isForm && !type.contains("json")) {
            return new TextNode(request.body());
        }
        if (fields.isMissingNode()) {
            throw new Refusal(400, "The body of " + request + " can't be read as " + type + ".");
        }
        JsonNode body = isForm ? schema.typed(fields) : fields;
        require(schema, body, "field", "");
        return body;
    }

    /** Vendors take one kind of JSON for another. */
    private Schema schemaFor(String type) {
        return Stream.concat(
                        Stream.of(type, type.replaceFirst("/.*", "/*"), "*/*"),
                        bodies.keySet().stream().filter(other -> other.contains("json") && type.contains("json")))
                .flatMap(candidate -> Stream.ofNullable(bodies.get(candidate)))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        415,
                        "The header Content-Type must be " + String.join(" or ", bodies.keySet()) + ".",
                        "Content-Type"));
    }

    /** A {@code Content-Type} with no parameters. */
    public static String mediaType(String contentType) {
        return contentType.replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
    }

    private static void require(Schema schema, JsonNode value, String kind, String name) {
        schema.checkRequest(value, name).ifPresent(mismatch -> {
            String what = mismatch.field().isEmpty() ? "body" : kind + " " + mismatch.field();
            throw new Refusal(400, "The " + what + " " + mismatch.problem() + ".", mismatch.field());
        });
    }
}
