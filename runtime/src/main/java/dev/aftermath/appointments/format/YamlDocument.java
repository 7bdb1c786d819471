package dev.aftermath.appointments.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aftermath.appointments.InvalidScenario;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses YAML or JSON within limits. It builds no objects, so a scalar stays the text that was written, on its line. */
final class YamlDocument {
    private static final int MAX_DEPTH = 24;
    private static final int MAX_VALUES = 2_000_000;
    private static final int MAX_LOOKAHEAD = 100_000;
    private static final Pattern JSON_START = Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*\\{");
    private static final String TOO_DEEP = "Values are nested more than " + MAX_DEPTH
            + " levels deep, which is the limit. Flatten them, and let no alias contain itself.";
    private static final String TOO_MANY =
            "With its aliases expanded, the file has more than 2,000,000 values, which is the limit. Use fewer aliases, or split it.";

    /** How much a node holds once its aliases are expanded. */
    private record Size(long values, int depth) {}

    private final String file;
    private final IdentityHashMap<Node, Size> anchored = new IdentityHashMap<>();

    private YamlDocument(String file) {
        this.file = file;
    }

    static YamlValue parse(byte[] bytes, String file) {
        YamlDocument document = new YamlDocument(file);
        Node root = document.compose(bytes);
        if (root == null) {
            throw new InvalidScenario(file, 1, "The file is empty. A scenario starts with 'schema_version: 1'.");
        }
        document.measure(root, 0);
        return new YamlValue(file, "the scenario", root);
    }

    private @Nullable Node compose(byte[] bytes) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setNestingDepthLimit(MAX_DEPTH);
        StreamReader reader = new StreamReader(new UnicodeReader(new ByteArrayInputStream(withoutJsonTabs(bytes)))) {
            // The library copies all that it has looked ahead at with each kilobyte, which takes minutes for megabytes.
            @Override
            public int peek(int ahead) {
                if (ahead > MAX_LOOKAHEAD) {
                    throw new InvalidScenario(
                            file,
                            getLine() + 1,
                            "A value or comment runs past the limit of 100,000 characters. Shorten it.");
                }
                return super.peek(ahead);
            }
        };
        try {
            return new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            throw syntax(e);
        } catch (ReaderException e) {
            throw new InvalidScenario(
                    file,
                    0,
                    "It holds the control character U+%04X. Remove that, and save the file as UTF-8 text."
                            .formatted(e.getCodePoint()));
        } catch (YAMLException | NumberFormatException e) {
            // The second is the library's answer to an escape past the last code point.

            if (e.getCause() instanceof CharacterCodingException) {
                throw new InvalidScenario(file, 0, "It isn't UTF-8 text. Save it as UTF-8.");
            }
            String problem = String.valueOf(e.getMessage());
            throw new InvalidScenario(
                    file,
                    reader.getLine() + 1,
                    problem.startsWith("Nesting Depth")
                            ? TOO_DEEP
                            : "This isn't valid YAML: " + problem + ". Correct it.");
        }
    }

    /** JSON may be indented with tabs, which the library refuses. A JSON string holds no raw tab, so no value changes. */
    private static byte[] withoutJsonTabs(byte[] bytes) {
        String octets = new String(bytes, ISO_8859_1);
        return JSON_START.matcher(octets).lookingAt()
                ? octets.replace('\t', ' ').getBytes(ISO_8859_1)
                : bytes;
    }

    private InvalidScenario syntax(MarkedYAMLException e) {
        Mark mark = e.getProblemMark();
        Mark start = e.getContextMark();
        String context = e.getContext() == null
                ? ""
                : e.getContext() + (start == null ? "" : " from line " + (start.getLine() + 1)) + ", ";
        return new InvalidScenario(
                file,
                mark == null ? 0 : mark.getLine() + 1,
                "This isn't valid YAML: " + context + e.getProblem()
                        + ". Keep one scenario in a file, use plain spaces (no tabs or no-break spaces), start comments with #, and quote text that holds ': ' or starts with a symbol.");
    }

    private Size measure(Node node, int level) {
        Size size = anchored.get(node);
        if (level + (size == null ? 0 : size.depth()) > MAX_DEPTH) {
            throw at(node, TOO_DEEP);
        }
        if (size != null) {
            return size;
        }
        long values = 1;
        int depth = 0;
        for (Node child : children(node)) {
            Size part = measure(child, level + 1);
            values += part.values();
            depth = Math.max(depth, part.depth() + 1);
            if (values > MAX_VALUES) {
                throw at(node, TOO_MANY);
            }
        }
        size = new Size(values, depth);
        if (node.getAnchor() != null) {
            anchored.put(node, size);
        }
        return size;
    }

    private static List<Node> children(Node node) {
        if (node instanceof MappingNode mapping) {
            List<Node> children = new ArrayList<>();
            for (NodeTuple entry : mapping.getValue()) {
                children.add(entry.getKeyNode());
                children.add(entry.getValueNode());
            }
            return children;
        }
        return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
    }

    private InvalidScenario at(Node node, String problem) {
        return new YamlValue(file, "", node).invalid(problem);
    }
}
