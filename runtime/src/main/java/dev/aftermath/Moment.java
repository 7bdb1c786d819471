package dev.aftermath;

/** When, within a call, a fault strikes. All but {@link #onNextWrite()} count what the client has received of the reply. */
public record Moment(Kind kind, long count) {

    public enum Kind {
        NEXT_WRITE,
        AFTER_BYTES,
        AFTER_HEADERS,
        AFTER_CHUNKS,
        AFTER_SSE_EVENTS,
        AFTER_MESSAGES
    }

    public Moment {
        if (count < 0) {
            throw new IllegalArgumentException("A moment's count can't be negative, but is " + count + ".");
        }
    }

    /** When the client next writes, before the upstream sees any of it. */
    public static Moment onNextWrite() {
        return new Moment(Kind.NEXT_WRITE, 0);
    }

    /** After {@code n} bytes of the reply as it is on the wire, headers included. */
    public static Moment afterBytes(long n) {
        return new Moment(Kind.AFTER_BYTES, n);
    }

    /**
     * After {@code n} messages of a streamed reply: Server-Sent Events, lines of newline-delimited JSON, or the messages
     * of a gRPC stream. It never comes in any other reply.
     */
    public static Moment afterMessages(int n) {
        return new Moment(Kind.AFTER_MESSAGES, n);
    }

    /** Moments in an HTTP reply. */
    public static final class Http {

        private Http() {}

        public static Moment afterHeaders() {
            return new Moment(Kind.AFTER_HEADERS, 0);
        }

        /** After {@code n} whole chunks of a chunked body, or {@code n} DATA frames on HTTP/2. */
        public static Moment afterChunks(int n) {
            return new Moment(Kind.AFTER_CHUNKS, n);
        }

        /** After {@code n} Server-Sent Events. A comment, or an event with no data, doesn't count. */
        public static Moment afterSseEvents(int n) {
            return new Moment(Kind.AFTER_SSE_EVENTS, n);
        }
    }
}
