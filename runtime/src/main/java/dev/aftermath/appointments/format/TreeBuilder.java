package dev.aftermath.appointments.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Builds the tree from the parser's events, and stops as soon as it passes a limit. The library's composer can't count
 * values, and its nodes take several times the memory.
 */
final class TreeBuilder {
    private static final int MAX_DEPTH = 24;
    private static final int MAX_VALUES = 2_000_000;
    // Reading an entry or keeping an anchor costs more than its node. These limits keep the largest files within a heap
    // of 256
    // MB.
    private static final int MAX_ENTRIES = 100_000;
    private static final int MAX_ANCHORS = 100_000;

    /** A node, and how much it holds once its aliases are expanded. */
    private record Measured(Node node, int values, int depth) {}

    // Stands for an anchor whose value hasn't ended. An alias of it would nest without end.
    private static final Measured UNFINISHED = new Measured(new Node.Sequence(0, List.of()), 0, MAX_DEPTH + 1);

    private final Parser parser;
    private final Syntax syntax;
    private final Resolver resolver = new Resolver();
    private final Map<String, Measured> anchors = new HashMap<>();
    private int values;

    TreeBuilder(Parser parser, Syntax syntax) {
        this.parser = parser;
        this.syntax = syntax;
    }

    /** The only document's root, or nothing where there is no document. */
    Optional<Node> root() {
        parser.getEvent(); // The stream's start
        if (parser.getEvent().is(Event.ID.StreamEnd)) {
            return Optional.empty();
        }
        Node root = next(0).node();
        parser.getEvent(); // The document's end
        if (!parser.checkEvent(Event.ID.StreamEnd)) {
            throw invalid(parser.getEvent(), "found another document");
        }
        return Optional.of(root);
    }

    private Measured next(int level) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            Measured target = anchors.get(event.getAnchor());
            if (target == null) {
                throw invalid(event, "found undefined alias " + event.getAnchor());
            }
            count(event, target.values(), level + target.depth());
            return target;
        }
        count(event, 1, level);
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), UNFINISHED);
            if (anchors.size() > MAX_ANCHORS) {
                throw new FormatException(
                        line(event),
                        "The file has more than 100,000 anchors, which is the limit. Remove those that no alias names.");
            }
        }
        Measured value =
                event instanceof ScalarEvent scalar ? new Measured(scalar(scalar), 1, 0) : collection(event, level);
        if (event.getAnchor() != null) {
            // Unless a value inside it has taken the name over.
            anchors.replace(event.getAnchor(), UNFINISHED, value);
        }
        return value;
    }

    private Node scalar(ScalarEvent event) {
        String tag = event.getTag() == null || event.getTag().equals("!")
                ? resolver.resolve(
                                NodeId.scalar,
                                event.getValue(),
                                event.getImplicit().canOmitTagInPlainScalar())
                        .getValue()
                : event.getTag();
        return new Node.Scalar(
                line(event), event.getValue(), tag.equals(Tag.NULL.getValue()), tag.equals(Tag.MERGE.getValue()));
    }

    private Measured collection(Event start, int level) {
        boolean sequence = start.is(Event.ID.SequenceStart);
        int before = values;
        int depth = 0;
        List<Node> children = new ArrayList<>();
        while (!parser.checkEvent(sequence ? Event.ID.SequenceEnd : Event.ID.MappingEnd)) {
            Measured child = next(level + 1);
            children.add(child.node());
            depth = Math.max(depth, child.depth() + 1);
            if (children.size() > (sequence ? MAX_ENTRIES : 2 * MAX_ENTRIES)) {
                throw new FormatException(
                        line(start),
                        "Found " + (sequence ? "a list" : syntax.mapping)
                                + " of more than 100,000 entries, which is the limit. Split the scenario.");
            }
        }
        parser.getEvent();
        Node node = sequence
                ? new Node.Sequence(line(start), List.copyOf(children))
                : new Node.Mapping(line(start), List.copyOf(children));
        return new Measured(node, 1 + values - before, depth);
    }

    private void count(Event event, int added, int level) {
        if (level > MAX_DEPTH) {
            throw new FormatException(
                    line(event),
                    "Values are nested more than " + MAX_DEPTH + " levels deep, which is the limit. Flatten them"
                            + (anchors.isEmpty() ? "." : ", and let no alias contain itself."));
        }
        values += added;
        if (values > MAX_VALUES) {
            throw new FormatException(
                    line(event),
                    anchors.isEmpty()
                            ? "The file has more than 2,000,000 values, which is the limit. Split it."
                            : "With its aliases expanded, the file has more than 2,000,000 values, which is the limit. Use fewer aliases, or split it.");
        }
    }

    private FormatException invalid(Event event, String problem) {
        return new FormatException(line(event), syntax.invalid(problem, "", line(event)));
    }

    private static int line(Event event) {
        return event.getStartMark().getLine() + 1;
    }
}
