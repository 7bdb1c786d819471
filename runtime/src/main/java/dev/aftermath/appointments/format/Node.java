package dev.aftermath.appointments.format;

import java.util.List;

/** A parsed value and the line that it starts on. It holds nothing else, since a file may have millions. */
sealed interface Node {
    int line();

    /** The text as it was written. {@code isNull} and {@code isMergeKey} say where YAML gives it such a meaning. */
    record Scalar(int line, String text, boolean isNull, boolean isMergeKey) implements Node {}

    record Sequence(int line, List<Node> items) implements Node {}

    /** Each key is followed by its value. */
    record Mapping(int line, List<Node> keysAndValues) implements Node {}
}
