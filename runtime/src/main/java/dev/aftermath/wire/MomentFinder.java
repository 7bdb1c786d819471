package dev.aftermath.wire;

import dev.aftermath.Moment;
import java.nio.ByteBuffer;

/** Follows a reply fragment by fragment, and finds the byte at which a moment comes. */
final class MomentFinder {

    private final Moment moment;
    private final SseCounter events = new SseCounter();
    private long left;

    MomentFinder(Moment moment) {
        this.moment = moment;
        left = moment.count();
    }

    /** How many of this fragment's bytes come before the moment, or -1 where it lies further on. */
    int offsetIn(Fragment fragment) {
        if (moment.kind() == Moment.Kind.AFTER_BYTES) {
            left -= fragment.size();
            return left <= 0 ? (int) (left + fragment.size()) : -1;
        }
        if (fragment.part() == Fragment.Part.HEAD) {
            return left == 0 ? fragment.size() : -1;
        }
        if (moment.kind() == Moment.Kind.AFTER_CHUNKS) {
            return fragment.part() == Fragment.Part.CHUNK_END && --left == 0 ? fragment.size() : -1;
        }
        if (moment.kind() == Moment.Kind.AFTER_SSE_EVENTS) {
            ByteBuffer content = fragment.content();
            while (content.hasRemaining()) {
                if (events.completesEvent(content.get()) && --left == 0) {
                    return fragment.size() - content.remaining() + events.restOfLineEnd(content);
                }
            }
        }
        return -1;
    }

    /** False for the one moment that comes before a fragment with no bytes, and not after it. */
    boolean consumes() {
        return !moment.equals(Moment.afterBytes(0));
    }
}
