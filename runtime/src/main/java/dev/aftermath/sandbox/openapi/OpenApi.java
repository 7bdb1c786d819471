package dev.aftermath.sandbox.openapi;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.history.Field;
import dev.aftermath.history.Json;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import dev.aftermath.sandbox.api.Input;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.api.Output;
import dev.aftermath.sandbox.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the operations of an OpenAPI file. */
public final class OpenApi {
    private static final List<String> METHODS = List.of("get", "head", "post", "put", "patch", "delete");
    // A parameter may not describe these (OpenAPI 3.1, "Parameter Object").
    private static final Pattern RESERVED_HEADER = Pattern.compile("(?i)Accept|Content-Type|Authorization");
    private static final Pattern NAMED_LIKE_A_KEY =
            Pattern.compile("(?i).*(request|client|dedup\\w*)[-_]?(id|token|key)");
    private static final JsonNode ACCESS_TOKEN = Json.read("""
            {"required": ["access_token", "token_type", "expires_in"], "properties": {"expires_in": {"type": "integer"}}}""");

    private final Document document;

    private OpenApi(Document document) {
        this.document = document;
    }

    /** Reads the file that a property names, or fails with the place and the cause. */
    public static Api read(String property, String location) {
        return new OpenApi(new Document(property, location)).api();
    }

    private Api api() {
        JsonNode root = document.root();
        if (!root.path("openapi").asText().matches("3\\.[01](\\..*)?")) {
            throw document.unreadable(
                    "openapi",
                    root.has("swagger")
                            ? "it is Swagger 2.0. Convert it to OpenAPI 3"
                            : "the version is '" + root.path("openapi").asText() + "', and not 3.0 or 3.1");
        }
        List<Operation> operations = new ArrayList<>();
        object(root.path("paths"), "paths").forEachEntry((path, reference) -> {
            if (!path.startsWith("x-")) {
                JsonNode item = object(reference, "paths." + path);
                METHODS.stream().filter(item::has).forEach(method -> operations.add(operation(path, item, method)));
            }
        });
        // An SDK asks for its access token first, and few files list that request.
        root.at("/components/securitySchemes").findValuesAsText("tokenUrl").stream()
                .map(OpenApi::pathOf)
                .distinct()
                .filter(path -> path.matches("[^{}]+"))
                .forEach(path ->
                        operations.add(Operation.plain("POST", new PathTemplate(path), document.schema(ACCESS_TOKEN))));
        return new Api(operations, serverPath(root.path("servers").path(0)), "");
    }

    private JsonNode object(JsonNode reference, String place) {
        JsonNode node = document.resolve(reference);
        if (!node.isObject() && !node.isMissingNode()) {
            throw document.unreadable(place, "it must be an object");
        }
        return node;
    }

    private static String serverPath(JsonNode server) {
        String url = server.path("url").asText();
        for (Map.Entry<String, JsonNode> variable : server.path("variables").properties()) {
            url = url.replace(
                    "{" + variable.getKey() + "}",
                    variable.getValue().path("default").asText());
        }
        return pathOf(url);
    }

    private static String pathOf(String url) {
        return url.replaceAll("^([^/]*//)?[^/]*|/?([?#].*)?$", "");
    }

    private Operation operation(String path, JsonNode item, String method) {
        String place = "paths." + path + "." + method;
        JsonNode operation = object(item.get(method), place);
        PathTemplate template;
        try {
            template = new PathTemplate(path);
        } catch (IllegalArgumentException e) {
            throw document.unreadable(place, "the path has a brace that is no variable");
        }
        Map<String, Output.Content> replies = new HashMap<>();
        object(operation.path("responses"), place + ".responses").forEachEntry((status, reply) -> {
            if (!status.startsWith("x-")) {
                replies.put(status.replace("xx", "XX"), content(object(reply, place + ".responses." + status)));
            }
        });
        return new Operation(
                method.toUpperCase(Locale.ROOT), template, input(item, operation, place), new Output(replies));
    }

    private Input input(JsonNode item, JsonNode operation, String place) {
        // An operation's parameter takes the place of the path's.
        Map<String, JsonNode> parameters = new LinkedHashMap<>();
        Stream.of(item, operation)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .forEach(reference -> {
                    JsonNode parameter = object(reference, place + ".parameters");
                    if (!parameter.has("name") || !parameter.has("in")) {
                        throw document.unreadable(place + ".parameters", "each needs 'name' and 'in'");
                    }
                    parameters.put(
                            parameter.path("in").asText() + " "
                                    + parameter.path("name").asText(),
                            parameter);
                });
        JsonNode body = object(operation.path("requestBody"), place + ".requestBody");
        Map<String, Schema> bodies = new LinkedHashMap<>();
        body.path("content")
                .forEachEntry(
                        (type, media) -> bodies.put(Input.mediaType(type), document.schema(media.path("schema"))));
        return new Input(
                parameters.values().stream()
                        .flatMap(each -> parameter(each).stream())
                        .toList(),
                bodies,
                body.path("required").asBoolean(),
                key(parameters.values(), bodies.values()));
    }

    /** Nothing for a parameter that isn't checked: a cookie, or one in a style that spreads it over other names. */
    private Optional<Input.Parameter> parameter(JsonNode parameter) {
        String name = parameter.path("name").asText();
        String place = parameter.path("in").asText();
        String style = parameter.path("style").asText(place.equals("query") ? "form" : "simple");
        Schema schema = document.schema(parameter.path("schema"));
        if (place.equals("cookie")
                || (place.equals("header") && RESERVED_HEADER.matcher(name).matches())
                || style.matches("matrix|label")
                || (schema.type().equals("object") && !style.equals("deepObject"))) {
            return Optional.empty();
        }
        String separator = switch (style) {
            case "spaceDelimited" -> " ";
            case "pipeDelimited" -> "|";
            case "form" -> parameter.path("explode").asBoolean(true) ? "" : ",";
            case "simple" -> ",";
            default -> "";
        };
        boolean required = parameter.path("required").asBoolean() && !place.equals("path");
        return Optional.of(new Input.Parameter(name, place, required, schema, separator));
    }

    private static Optional<Idempotency> key(Collection<JsonNode> parameters, Collection<Schema> bodies) {
        Stream<Idempotency> headers = parameters.stream()
                .filter(each -> each.path("in").asText().equals("header"))
                .filter(each -> isKey(each.path("name").asText(), each.path("description")))
                .map(each -> new Idempotency(each.path("name").asText(), null));
        Stream<Idempotency> fields = bodies.stream()
                .flatMap(body -> body.fields().stream()
                        .filter(name -> isKey(name, body.field(name).get("description")))
                        .map(name -> new Idempotency(null, new Field(name))));
        return Stream.concat(headers, fields).findFirst();
    }

    private static boolean isKey(String name, JsonNode description) {
        return Idempotency.isUsual(name)
                || (NAMED_LIKE_A_KEY.matcher(name).matches()
                        && description.asText().toLowerCase(Locale.ROOT).contains("idempoten"));
    }

    /** JSON where there is a choice, with its example as that of its schema. */
    private Output.Content content(JsonNode reply) {
        return reply.path("content")
                .propertyStream()
                .min(comparing(media -> !media.getKey().contains("json")))
                .map(media -> {
                    JsonNode named = media.getValue()
                            .path("examples")
                            .valueStream()
                            .findFirst()
                            .orElse(MissingNode.getInstance());
                    JsonNode example = media.getValue().has("example")
                            ? media.getValue().get("example")
                            : document.resolve(named).path("value");
                    JsonNode shown =
                            example.isMissingNode() ? example : Json.object().set("example", example);
                    return new Output.Content(
                            Input.mediaType(media.getKey()),
                            document.schema(shown, media.getValue().path("schema")));
                })
                .orElse(Output.Content.NONE);
    }
}
