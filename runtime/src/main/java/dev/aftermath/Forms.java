package dev.aftermath;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads URL-encoded and multipart forms as JSON. */
final class Forms {
    private static final Pattern NESTED_NAME = Pattern.compile("[^\\[\\]]+(\\[[^\\[\\]]*]){1,32}");

    private Forms() {}

    /** The decoded values of a query or a form, by name. A broken escape is an {@code IllegalArgumentException}. */
    static Map<String, List<String>> parameters(String encoded) {
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        for (String parameter : encoded.split("&", -1)) {
            if (!parameter.isEmpty()) {
                String[] pair = parameter.split("=", 2);
                parameters
                        .computeIfAbsent(URLDecoder.decode(pair[0], UTF_8), name -> new ArrayList<>())
                        .add(pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
            }
        }
        return parameters;
    }

    static JsonNode urlEncoded(String body) {
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        try {
            parameters(body).forEach((name, values) -> values.forEach(value -> put(fields, name, new TextNode(value))));
        } catch (IllegalArgumentException badEscape) {
            return MissingNode.getInstance();
        }
        return withArrays(fields);
    }

    /** As RFC 7578 has it. A file stands as its name and a checksum. */
    static JsonNode multipart(String contentType, String body, Function<String, JsonNode> json) {
        // A delimiter begins with a line break, which the first one may lack (RFC 2046, section 5.1.1).
        List<String> parts = attribute(contentType, "boundary")
                .map(boundary -> List.of(("\r\n" + body).split(Pattern.quote("\r\n--" + boundary), -1)))
                .orElse(List.of());
        if (parts.size() < 2 || !parts.get(parts.size() - 1).startsWith("--")) {
            return MissingNode.getInstance();
        }
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        for (String part : parts.subList(1, parts.size() - 1)) {
            String[] halves = part.split("\r\n\r\n", 2);
            String content = halves.length == 2 ? halves[1] : "";
            JsonNode parsed = halves[0].matches("(?is).*\ncontent-type:[^\n;]*json.*")
                    ? json.apply(content)
                    : MissingNode.getInstance();
            String text = attribute(halves[0], "filename")
                    .map(file -> file + " " + HexFormat.of().toHexDigits(content.hashCode()))
                    .orElse(content);
            attribute(halves[0], "name")
                    .ifPresent(name -> put(fields, name, parsed.isMissingNode() ? new TextNode(text) : parsed));
        }
        return withArrays(fields);
    }

    private static Optional<String> attribute(String headers, String name) {
        Matcher value = Pattern.compile("(?i);\\s*" + name + "=(?:\"([^\"]*)\"|([^;\\s]+))")
                .matcher(headers);
        return value.find() ? Optional.of(value.group(value.group(1) == null ? 2 : 1)) : Optional.empty();
    }

    /** Brackets nest a name. Empty ones, and a name that comes again, add to a list. */
    private static void put(ObjectNode fields, String name, JsonNode value) {
        String[] steps =
                NESTED_NAME.matcher(name).matches() ? name.replace("]", "").split("\\[", -1) : new String[] {name};
        ObjectNode parent = fields;
        int last = steps.length - 1;
        for (int i = 0; i < last; i++) {
            String step = steps[i].isEmpty() ? elementWithout(parent, steps[i + 1]) : steps[i];
            parent = parent.get(step) instanceof ObjectNode object ? object : parent.putObject(step);
        }
        String step = steps[last].isEmpty() && last > 0 ? Integer.toString(parent.size()) : steps[last];
        JsonNode earlier = parent.get(step);
        if (earlier == null) {
            parent.set(step, value);
        } else {
            (earlier instanceof ArrayNode list ? list : parent.putArray(step).add(earlier)).add(value);
        }
    }

    /** In {@code items[][sku]=a&items[][count]=1&items[][sku]=b}, a field that comes again begins the next element. */
    private static String elementWithout(ObjectNode list, String field) {
        int index = 0;
        while (list.path(Integer.toString(index)).has(field)) {
            index++;
        }
        return Integer.toString(index);
    }

    /** Makes an array of each nested object whose names are 0, 1, 2 and so on. */
    private static ObjectNode withArrays(ObjectNode object) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getValue() instanceof ObjectNode nested && !nested.isEmpty()) {
                List<JsonNode> elements = IntStream.range(0, withArrays(nested).size())
                        .mapToObj(index -> nested.path(Integer.toString(index)))
                        .toList();
                if (elements.stream().noneMatch(JsonNode::isMissingNode)) {
                    field.setValue(object.arrayNode().addAll(elements));
                }
            }
        }
        return object;
    }
}
