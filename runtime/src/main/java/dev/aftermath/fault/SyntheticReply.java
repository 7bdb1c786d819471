package dev.aftermath.fault;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An HTTP reply that a fault makes up.
 *
 * @param filler the length of a streamed body that stands in for {@code body}, or 0
 */
public record SyntheticReply(int status, List<Map.Entry<String, String>> headers, String body, long filler) {

    private static final Pattern TOKEN = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
    private static final Pattern FIELD_VALUE = Pattern.compile("[\\t\\x20-\\x7e\\xa0-\\xff]*");

    public SyntheticReply {
        if (status < 200 || status > 599) {
            throw new IllegalArgumentException("A reply's status is between 200 and 599, not " + status + ".");
        }
        Require.atLeast(0, filler, "The body's length");
        if ((status == 204 || status == 205 || status == 304) && (filler > 0 || !body.isEmpty())) {
            throw new IllegalArgumentException("A reply with status " + status + " can't have a body.");
        }
        headers = List.copyOf(headers);
    }

    public SyntheticReply(int status) {
        this(status, List.of(), "", 0);
    }

    public SyntheticReply withBody(String text) {
        return new SyntheticReply(status, headers, text, 0);
    }

    public SyntheticReply withFiller(long length) {
        return new SyntheticReply(status, headers, "", length);
    }

    /** Adds a header line. A second content type replaces the first. */
    public SyntheticReply withHeader(String name, String value) {
        if (!TOKEN.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is not a header name.");
        }
        if (!FIELD_VALUE.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "The value of " + name + " has a line break, or another character that a header can't carry.");
        }
        if (name.equalsIgnoreCase("Content-Length") || name.equalsIgnoreCase("Transfer-Encoding")) {
            throw new IllegalArgumentException(name + " follows from the body. Use body(...) or bodyOfLength(...).");
        }
        List<Map.Entry<String, String>> lines = new ArrayList<>(headers);
        lines.removeIf(
                line -> name.equalsIgnoreCase("Content-Type") && line.getKey().equalsIgnoreCase(name));
        lines.add(Map.entry(name, value.strip()));
        return new SyntheticReply(status, lines, body, filler);
    }

    public CallRecord.ReplyHead head() {
        return new CallRecord.ReplyHead(status, new Headers(headers));
    }
}
