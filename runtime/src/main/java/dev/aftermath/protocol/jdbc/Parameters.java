package dev.aftermath.protocol.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that are bound to a prepared statement, and those of its batch. */
final class Parameters {
    /** The digest of no values. */
    static final long NONE = 0;

    // An odd number with its bits well mixed: 2^64 divided by the golden ratio.
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int MAX_INDEX = 1 << 20;

    private final List<@Nullable Object> values = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** Takes a parameter's index or, in a callable statement, its name. */
    void set(Object parameter, @Nullable Object value) {
        if (parameter instanceof String name && !names.contains(name)) {
            names.add(name);
        }
        int index = parameter instanceof Integer number ? number - 1 : names.indexOf(parameter.toString());
        if (index >= 0 && index < MAX_INDEX) {
            while (values.size() <= index) {
                values.add(null);
            }
            values.set(index, value);
        }
    }

    /** Adds another row to a batch. */
    void addAll(Parameters row) {
        values.addAll(row.values);
    }

    void clear() {
        values.clear();
    }

    /** Equal for equal values. It reads no stream, since only the driver may. */
    long digest() {
        long digest = NONE;
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (value instanceof Long || value instanceof Integer) {
                digest = mix(digest, ((Number) value).longValue());
            } else if (value instanceof byte[] bytes) {
                for (byte next : bytes) {
                    digest = mix(digest, next);
                }
            } else if (value != null) {
                digest = mix(digest, value.toString());
            }
            digest = mix(digest, -1L - i);
        }
        return digest;
    }

    /** Four characters at a time, since each multiplication waits for the last. */
    private static long mix(long digest, String text) {
        long mixed = mix(digest, text.length());
        long four = 0;
        for (int at = 0; at < text.length(); at++) {
            four = four << Character.SIZE | text.charAt(at);
            if (at % 4 == 3) {
                mixed = mix(mixed, four);
            }
        }
        return mix(mixed, four);
    }

    private static long mix(long digest, long next) {
        return Long.rotateLeft((digest ^ next) * MIX, 29);
    }

    /** The values as text, in which a trial's id can be found. */
    String text() {
        return values.stream()
                .map(value -> value instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(value))
                .collect(joining(" "));
    }
}
