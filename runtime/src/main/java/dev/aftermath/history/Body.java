package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The start of a body, with the length and checksum of all of it. One thread appends; any may read. */
public final class Body {

    public static final int KEPT_BYTES = 64 * 1024;

    private static final byte[] EMPTY = new byte[0];

    private final Headers headers;
    // Made with the first byte, as most calls have no body and a history holds many.
    private @Nullable Digest digest;
    private @Nullable Boundaries boundaries;
    private long digested;
    private byte[] start = EMPTY;
    private int kept;
    private long length;

    Body(Headers headers) {
        this.headers = headers;
    }

    /** Takes the buffer's remaining bytes. */
    public synchronized void append(ByteBuffer bytes) {
        if (digest == null) {
            boundaries = headers.get("Content-Type").flatMap(Boundaries::of).orElse(null);
        }
        int keep = Math.min(bytes.remaining(), KEPT_BYTES - kept);
        if (kept + keep > start.length) {
            start = Arrays.copyOf(start, Math.min(KEPT_BYTES, Math.max(kept + keep, 2 * kept)));
        }
        bytes.get(bytes.position(), start, kept, keep);
        kept += keep;
        length += bytes.remaining();
        if (boundaries == null) {
            count(bytes);
        } else {
            boundaries.strip(bytes, this::count);
        }
    }

    private void count(ByteBuffer bytes) {
        digested += bytes.remaining();
        digest = digest().add(bytes);
    }

    public synchronized boolean isMultipart() {
        return boundaries != null;
    }

    private Digest digest() {
        return digest == null ? new Digest() : digest;
    }

    public synchronized String text() {
        return new String(start, 0, kept, UTF_8);
    }

    /** The body as JSON, or a missing node where it isn't. */
    public synchronized JsonNode json() {
        return Json.read(text());
    }

    public synchronized long length() {
        return length;
    }

    public synchronized boolean cut() {
        return length > kept;
    }

    /** Leaves out the boundaries of a multipart body. */
    public synchronized String fingerprint() {
        return digested + ":" + digest();
    }

    synchronized int weight() {
        return start.length;
    }
}
