package dev.aftermath.history;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Header lines in their order. It wraps the codec's own, so that a call that nobody looks at costs no copy. */
public record Headers(Iterable<Map.Entry<String, String>> lines) {

    public static final Headers NONE = new Headers(List.of());

    public static Headers of(Map<String, String> headers) {
        return new Headers(headers.entrySet());
    }

    /** The value in any case of the name. Several lines are joined by commas (RFC 9110, section 5.3). */
    public Optional<String> get(String name) {
        String joined = null;
        for (Map.Entry<String, String> line : lines) {
            if (line.getKey().equalsIgnoreCase(name)) {
                joined = joined == null ? line.getValue() : joined + ", " + line.getValue();
            }
        }
        return Optional.ofNullable(joined);
    }
}
