package dev.aftermath.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Header lines in their order. They are packed into one text, because a history holds those of 100,000 calls, and the
 * collector's pauses grow with the number of objects that it keeps.
 */
public final class Headers {
    public static final Headers NONE = new Headers(List.of());

    // No name or value can hold a line feed (RFC 9110, section 5.5).
    private static final char END = '\n';

    private final String packed;

    public Headers(Iterable<Map.Entry<String, String>> lines) {
        StringBuilder text = new StringBuilder(128);
        for (Map.Entry<String, String> line : lines) {
            text.append(line.getKey().replace(END, ' ')).append(END);
            text.append(line.getValue().replace(END, ' ')).append(END);
        }
        packed = text.toString();
    }

    public static Headers of(Map<String, String> headers) {
        return new Headers(headers.entrySet());
    }

    public List<Map.Entry<String, String>> lines() {
        List<Map.Entry<String, String>> lines = new ArrayList<>();
        for (int name = 0; name < packed.length(); ) {
            int value = packed.indexOf(END, name) + 1;
            int next = packed.indexOf(END, value) + 1;
            lines.add(Map.entry(packed.substring(name, value - 1), packed.substring(value, next - 1)));
            name = next;
        }
        return lines;
    }

    /** Whether {@code Content-Type} begins with this media type, in any case. */
    public boolean hasContentType(String type) {
        return get("Content-Type")
                .filter(value -> value.regionMatches(true, 0, type, 0, type.length()))
                .isPresent();
    }

    /** The value in any case of the name. Several lines are joined by commas (RFC 9110, section 5.3). */
    public Optional<String> get(String name) {
        String joined = null;
        // It runs for each call with a body, so it unpacks no other line.
        for (int start = 0; start < packed.length(); ) {
            int value = packed.indexOf(END, start) + 1;
            int next = packed.indexOf(END, value) + 1;
            if (value - 1 - start == name.length() && packed.regionMatches(true, start, name, 0, name.length())) {
                String found = packed.substring(value, next - 1);
                joined = joined == null ? found : joined + ", " + found;
            }
            start = next;
        }
        return Optional.ofNullable(joined);
    }
}
