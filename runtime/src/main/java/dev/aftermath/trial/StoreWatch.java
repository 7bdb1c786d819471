package dev.aftermath.trial;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A record in a store may be an order to a relay that no timer of ours stands for. There seldom is one, so the trials don't
 * wait for it. They begin, and the exploration starts over, with a full wait, if a write comes that has no actor.
 */
public final class StoreWatch {
    /** The exploration must start over, and wait for later work in its first run. */
    public static final class Interrupted extends RuntimeException {
        private Interrupted() {
            super(null, null, false, false);
        }
    }

    private final Duration length;
    private volatile @Nullable Long start;
    private volatile boolean heard;

    StoreWatch(Duration length) {
        this.length = length;
    }

    /** A fault-free run has written to a store. */
    void begin() {
        if (start == null) {
            start = System.nanoTime();
        }
    }

    Duration left() {
        Long begun = start;
        return begun == null ? Duration.ZERO : Times.max(Duration.ZERO, length.minusNanos(System.nanoTime() - begun));
    }

    void noteWriteWithoutActor() {
        if (!left().isZero()) {
            heard = true;
        }
    }

    void requireQuiet() {
        if (heard) {
            throw new Interrupted();
        }
    }
}
