package dev.aftermath.sandbox.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.history.Json;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;

/** Reads YAML as JSON. As OpenAPI asks, scalars are those of YAML 1.2, so {@code NO} and {@code 2020-01-01} are texts. */
final class YamlTree {
    private final Iterator<Event> events;
    private final Map<String, JsonNode> anchors = new HashMap<>();

    private YamlTree(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        events = new Yaml(options).parse(new StringReader(text)).iterator();
    }

    /** Throws a {@code YAMLException} that has the line. */
    static JsonNode read(String text) {
        YamlTree tree = new YamlTree(text);
        while (tree.events.hasNext()) {
            if (tree.events.next() instanceof NodeEvent first) {
                return tree.node(first);
            }
        }
        return NullNode.instance;
    }

    private JsonNode node(NodeEvent event) {
        if (event instanceof AliasEvent) {
            JsonNode anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw new YAMLException("line " + (event.getStartMark().getLine() + 1) + ": the alias *"
                        + event.getAnchor() + " has no anchor before it");
            }
            return anchored;
        }
        JsonNode node = event instanceof ScalarEvent scalar
                ? scalar(scalar)
                : event instanceof SequenceStartEvent ? sequence() : mapping();
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), node);
        }
        return node;
    }

    private JsonNode sequence() {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        while (events.next() instanceof NodeEvent element) {
            array.add(node(element));
        }
        return array;
    }

    private JsonNode mapping() {
        ObjectNode object = Json.object();
        while (events.next() instanceof NodeEvent key) {
            String name = node(key).asText();
            JsonNode value = node((NodeEvent) events.next());
            if (name.equals("<<")) {
                (value.isArray() ? value : List.of(value)).forEach(merged -> merged.forEachEntry(object::putIfAbsent));
            } else {
                object.set(name, value);
            }
        }
        return object;
    }

    private static JsonNode scalar(ScalarEvent scalar) {
        String text = scalar.getValue();
        if (!scalar.isPlain() || "tag:yaml.org,2002:str".equals(scalar.getTag())) {
            return new TextNode(text);
        }
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> NullNode.instance;
            case "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "false", "False", "FALSE" -> BooleanNode.FALSE;
            default -> Json.orText(text);
        };
    }
}
