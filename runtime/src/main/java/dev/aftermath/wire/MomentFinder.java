package dev.aftermath.wire;

import dev.aftermath.Moment;
import java.nio.ByteBuffer;

/** Follows a reply piece by piece, and finds the byte at which a moment comes. */
final class MomentFinder {

    private final Moment moment;
    private final SseCounter events = new SseCounter();
    private long left;

    MomentFinder(Moment moment) {
        this.moment = moment;
        left = moment.count();
    }

    /** How many of this piece's bytes come before the moment, or -1 where it lies further on. */
    int offsetIn(Piece piece) {
        if (moment.kind() == Moment.Kind.AFTER_BYTES) {
            left -= piece.size();
            return left <= 0 ? (int) (left + piece.size()) : -1;
        }
        if (piece.part() == Piece.Part.HEAD) {
            return left == 0 ? piece.size() : -1;
        }
        if (moment.kind() == Moment.Kind.AFTER_CHUNKS) {
            return piece.part() == Piece.Part.CHUNK_END && --left == 0 ? piece.size() : -1;
        }
        if (moment.kind() == Moment.Kind.AFTER_SSE_EVENTS) {
            ByteBuffer content = piece.content();
            while (content.hasRemaining()) {
                if (events.completesEvent(content.get()) && --left == 0) {
                    return piece.size() - content.remaining() + events.restOfLineEnd(content);
                }
            }
        }
        return -1;
    }

    /** False for the one moment that comes before a piece with no bytes, and not after it. */
    boolean consumes() {
        return !moment.equals(Moment.afterBytes(0));
    }
}
