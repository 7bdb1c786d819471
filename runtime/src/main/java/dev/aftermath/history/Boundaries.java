package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the boundaries out of a multipart body as it streams, since a client draws a new one for each attempt. */
final class Boundaries {
    private static final Pattern BOUNDARY = Pattern.compile("(?i);\\s*boundary=(?:\"([^\"]+)\"|([^;\\s]+))");
    private static final String DASHES = "\r\n--";

    private final byte[] delimiter;
    // The body's first delimiter needs no line break before it (RFC 2046, section 5.1.1).
    private int matched = 2;

    private Boundaries(String boundary) {
        delimiter = (DASHES + boundary).getBytes(ISO_8859_1);
    }

    /** Nothing where the content is not multipart. */
    static Optional<Boundaries> of(String contentType) {
        if (!contentType.regionMatches(true, 0, "multipart/", 0, "multipart/".length())) {
            return Optional.empty();
        }
        Matcher type = BOUNDARY.matcher(contentType);
        return type.find() ? Optional.of(new Boundaries(type.group(type.group(1) == null ? 2 : 1))) : Optional.empty();
    }

    /** Hands on the buffer's remaining bytes with each boundary left out. What may begin one waits for the next buffer. */
    void strip(ByteBuffer bytes, Consumer<ByteBuffer> out) {
        int start = bytes.position();
        for (int i = start; i < bytes.limit(); i++) {
            byte next = bytes.get(i);
            if (matched > 0 && next != delimiter[matched]) {
                // Only a delimiter's first byte is a carriage return, so no other match can be under way.
                out.accept(ByteBuffer.wrap(delimiter, 0, matched));
                matched = 0;
            }
            if (next == delimiter[matched]) {
                out.accept(bytes.slice(start, i - start));
                start = i + 1;
                if (++matched == delimiter.length) {
                    out.accept(ByteBuffer.wrap(delimiter, 0, DASHES.length()));
                    matched = 0;
                }
            }
        }
        out.accept(bytes.slice(start, bytes.limit() - start));
    }
}
