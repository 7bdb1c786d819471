package dev.aftermath.sandbox.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.history.Json;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.schema.Schema;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** An OpenAPI file with the local files that it refers to, as one tree in which every {@code $ref} leads somewhere. */
final class Document {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final Pattern REMOTE = Pattern.compile("(?is)([a-z][a-z\\d+.-]+:|[/\\\\]{2}).*");
    // Under these keywords a $ref is only data.
    private static final Set<String> DATA = Set.of("example", "value", "default", "enum", "const");
    // Under these, the keys are names that the author chose, and no keywords.
    private static final Set<String> NAMED = Set.of(
            "properties", "responses", "schemas", "parameters", "headers", "requestBodies", "$defs", "definitions");

    private final String property;
    private final String main;
    /** Each file's content, by its location. */
    private final ObjectNode files = Json.object();

    private final Set<JsonNode> linked = Collections.newSetFromMap(new IdentityHashMap<>());

    Document(String property, String location) {
        this.property = property;
        main = location.replaceFirst("^(classpath:/?|file:(//)?)", "");
        if (REMOTE.matcher(main).matches()) {
            throw new IllegalArgumentException(property
                    + " is a URL, and Aftermath fetches nothing. Save the file in the project, and give its path.");
        }
        load(main);
    }

    JsonNode root() {
        return files.path(main);
    }

    Schema schema(JsonNode... nodes) {
        return Schema.of(files, nodes);
    }

    /** What a node that may be a reference stands for. */
    JsonNode resolve(JsonNode node) {
        JsonNode resolved = node;
        for (int hops = 0; resolved.path("$ref").isTextual(); hops++) {
            if (hops == 100) {
                throw unreadable(node.path("$ref").asText().replaceFirst("#/[^/]*", "#"), "its $ref leads in a circle");
            }
            resolved = files.at(resolved.path("$ref").asText().substring(1));
        }
        return resolved;
    }

    IllegalArgumentException unreadable(String place, String cause) {
        return unreadable(main, place, cause);
    }

    private IllegalArgumentException unreadable(String file, String place, String cause) {
        return new IllegalArgumentException(
                property + " can't be read: " + file + (place.isEmpty() ? "" : ", at " + place) + ": " + cause + ".");
    }

    private JsonNode load(String file) {
        if (!files.has(file)) {
            files.set(file, parse(file, text(file)));
            link(file, files.get(file), new ArrayDeque<>(), false);
        }
        return files.get(file);
    }

    private String text(String file) {
        try (InputStream resource =
                Thread.currentThread().getContextClassLoader().getResourceAsStream(file)) {
            if (resource == null && !Files.isRegularFile(Path.of(file))) {
                throw unreadable(
                        file,
                        "",
                        "it is neither on the class path nor at "
                                + Path.of(file).toAbsolutePath());
            }
            byte[] bytes = resource == null ? Files.readAllBytes(Path.of(file)) : resource.readAllBytes();
            StringWriter text = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw unreadable(file, "", "it is not Unicode. Save it as UTF-8");
        } catch (IOException e) {
            throw unreadable(file, "", e.toString());
        }
    }

    private JsonNode parse(String file, String text) {
        try {
            return text.stripLeading().startsWith("{") && !file.matches(".*\\.ya?ml")
                    ? JSON.readTree(text)
                    : YamlTree.read(text);
        } catch (JsonProcessingException e) {
            throw unreadable(
                    file,
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr(),
                    e.getOriginalMessage());
        } catch (MarkedYAMLException e) {
            throw unreadable(file, "line " + (e.getProblemMark().getLine() + 1), e.getProblem());
        } catch (YAMLException e) {
            throw unreadable(file, "", String.valueOf(e.getMessage()));
        }
    }

    /** Rewrites each {@code $ref} to a pointer into {@link #files}. An alias of YAML may bring a node here twice. */
    private void link(String file, JsonNode node, Deque<String> place, boolean named) {
        if (node instanceof ObjectNode object && node.path("$ref").isTextual() && linked.add(node)) {
            object.put("$ref", pointerTo(node.get("$ref").asText(), file, place));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String key = field.getKey();
            boolean isData = DATA.contains(key)
                    || key.startsWith("x-")
                    || (key.equals("examples") && field.getValue().isArray());
            if (field.getValue().isContainerNode() && (named || !isData)) {
                place.addLast(key);
                link(file, field.getValue(), place, !named && NAMED.contains(key));
                place.removeLast();
            }
        }
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            place.addLast(Integer.toString(i));
            link(file, node.get(i), place, false);
            place.removeLast();
        }
    }

    private String pointerTo(String reference, String from, Deque<String> place) {
        if (!reference.startsWith("#") && REMOTE.matcher(reference).matches()) {
            throw unreadable(
                    from,
                    String.join(".", place),
                    "the $ref to " + Secrets.url(reference)
                            + " is remote, and Aftermath fetches nothing. Save that file beside this one, and refer to it by its name");
        }
        String[] parts = (reference.contains("%") ? decoded(reference) : reference).split("#", 2);
        String file = parts[0].isEmpty()
                ? from
                : Path.of(from).resolveSibling(parts[0]).normalize().toString().replace(File.separatorChar, '/');
        String pointer = parts.length == 2 ? parts[1] : "";
        JsonNode content = load(file);
        if ((!pointer.isEmpty() && !pointer.startsWith("/"))
                || content.at(pointer).isMissingNode()) {
            throw unreadable(from, String.join(".", place), "the $ref to " + reference + " leads to nothing");
        }
        if (pointer.contains("/x-")) {
            // What lies in an extension is no data after all.
            link(file, content.at(pointer), new ArrayDeque<>(), false);
        }
        return "#/" + file.replace("~", "~0").replace("/", "~1") + pointer;
    }

    private static String decoded(String reference) {
        return URLDecoder.decode(reference.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
