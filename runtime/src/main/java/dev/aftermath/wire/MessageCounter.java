package dev.aftermath.wire;

import dev.aftermath.history.Headers;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where the messages of one streamed reply end, however its body is split. */
public interface MessageCounter {

    /** Reads up to the end of the next message, or all of the content where none ends in it, and tells whether one ended. */
    boolean readMessage(ByteBuffer content);

    /** The counter for an HTTP reply with these headers. Nothing where it is no stream, or a compressed one. */
    static Optional<MessageCounter> forHttp(Headers reply) {
        if (!reply.get("Content-Encoding").orElse("identity").equalsIgnoreCase("identity")) {
            return Optional.empty();
        }
        if (reply.hasContentType("text/event-stream")) {
            return Optional.of(new SseCounter());
        }
        return Stream.of("x-ndjson", "ndjson", "jsonl", "x-jsonl", "stream+json")
                        .anyMatch(subtype -> reply.hasContentType("application/" + subtype))
                ? Optional.of(new LineCounter())
                : Optional.empty();
    }
}
