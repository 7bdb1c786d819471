package dev.aftermath.sandbox;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.history.Field;
import dev.aftermath.history.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One resource as the user declared it. A declaration that can't work is refused with the property to change.
 *
 * @param property what its properties start with: {@code quarkus.aftermath.sandboxes.payments.charges}
 * @param path empty where it refines the generated resource of its name
 * @param identity empty where only the baseline counts its records
 * @param cancel a method and a path whose last variable is the record's id
 * @param defaults by field, each JSON or else plain text
 */
public record Declaration(
        String property,
        String path,
        List<Field> identity,
        Optional<Field> version,
        boolean rejectsStale,
        Optional<String> cancel,
        Map<String, String> defaults) {
    private static final Pattern CANCEL = Pattern.compile("(?i)(POST|PUT|PATCH|DELETE)\\s+/.*\\{.+}.*");

    public Declaration {
        require(
                !rejectsStale || version.isPresent(),
                property + ".rejects-stale needs a version to compare. Set " + property + ".version to that field.");
        require(
                cancel.map(request -> CANCEL.matcher(request).matches()).orElse(true),
                property + ".cancel is '" + cancel.orElse("")
                        + "'. Give a write's method and a path with the record's id, as in POST /charges/{id}/refund.");
    }

    /** A generated resource that the user has said nothing about. */
    static Declaration plain(String property, String path) {
        return new Declaration(property, path, List.of(), Optional.empty(), false, Optional.empty(), Map.of());
    }

    Declaration at(String otherPath) {
        return new Declaration(property, otherPath, identity, version, rejectsStale, cancel, defaults);
    }

    void requireCollectionPath() {
        require(
                path.matches("/?[^\\s?#:/][^\\s?#]*") && !path.contains("://") && !path.matches(".*}/?"),
                property + ".path is '" + path
                        + "'. Give the collection's path below the client's base URL, with no id and no query, as in /charges.");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** The last word of its properties, which starts its records' ids. */
    String name() {
        return property.substring(property.lastIndexOf('.') + 1).replaceAll("[^\\w-]", "");
    }

    /** Nothing where none is declared, or the record lacks one of the fields. */
    Optional<String> identityOf(JsonNode record) {
        List<String> values =
                identity.stream().flatMap(field -> field.text(record).stream()).toList();
        return values.isEmpty() || values.size() < identity.size() ? Optional.empty() : Optional.of(identityOf(values));
    }

    /** Quotes the values of several fields, so that no two lists of them read alike. */
    static String identityOf(List<String> values) {
        return values.size() == 1
                ? values.get(0)
                : values.stream().map(value -> new TextNode(value).toString()).collect(joining(", "));
    }

    ObjectNode defaultFields() {
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        new TreeMap<>(defaults).forEach((field, text) -> {
            JsonNode json = Json.read(text);
            fields.set(field, json.isMissingNode() ? new TextNode(text) : json);
        });
        return fields;
    }
}
