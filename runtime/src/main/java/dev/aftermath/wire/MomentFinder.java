package dev.aftermath.wire;

import dev.aftermath.Moment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Follows a reply fragment by fragment, and finds the byte at which a moment comes. */
final class MomentFinder {

    private final Moment moment;
    private final Exchange exchange;
    private @Nullable MessageCounter messages;
    private long left;

    MomentFinder(Moment moment, Exchange exchange) {
        this.moment = moment;
        this.exchange = exchange;
        messages = moment.kind() == Moment.Kind.AFTER_SSE_EVENTS ? new SseCounter() : null;
        left = moment.count();
    }

    /** How many of this fragment's bytes come before the moment, or -1 where it lies further on. */
    int offsetIn(Fragment fragment) {
        if (moment.kind() == Moment.Kind.AFTER_BYTES) {
            left -= fragment.size();
            return left <= 0 ? (int) (left + fragment.size()) : -1;
        }
        if (fragment.part() == Fragment.Part.HEAD) {
            if (moment.kind() == Moment.Kind.AFTER_MESSAGES) {
                messages = exchange.messageCounter().orElse(null);
            }
            return left == 0 && mayCome() ? fragment.size() : -1;
        }
        if (moment.kind() == Moment.Kind.AFTER_CHUNKS) {
            return fragment.part() == Fragment.Part.CHUNK_END && --left == 0 ? fragment.size() : -1;
        }
        if (messages != null) {
            ByteBuffer content = fragment.content();
            while (messages.readMessage(content)) {
                if (--left == 0) {
                    return fragment.size() - content.remaining();
                }
            }
        }
        return -1;
    }

    /** False where the reply's head has shown that it has no such moment. */
    boolean mayCome() {
        return moment.kind() != Moment.Kind.AFTER_MESSAGES || messages != null;
    }

    /** False for the one moment that comes before a fragment with no bytes, and not after it. */
    boolean consumes() {
        return !moment.equals(Moment.afterBytes(0));
    }
}
