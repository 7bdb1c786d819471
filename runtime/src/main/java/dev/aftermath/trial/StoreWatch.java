package dev.aftermath.trial;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A record in a store may be an order to a relay that no timer of ours stands for, and a consumer's work may have a later
 * stage. That is seldom so, and the trials don't wait for it. They begin, and the exploration starts over, with a full wait, if
 * a write comes that nothing explains.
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
    private volatile boolean expectsBackgroundWork;
    private volatile boolean heard;

    StoreWatch(Duration length) {
        this.length = length;
    }

    /** A fault-free run has written to a store. One that did so {@code inBackground} explains such writes in each trial. */
    void begin(boolean inBackground) {
        expectsBackgroundWork |= inBackground;
        if (start == null) {
            start = System.nanoTime();
        }
    }

    Duration left() {
        Long begun = start;
        return begun == null ? Duration.ZERO : Times.max(Duration.ZERO, length.minusNanos(System.nanoTime() - begun));
    }

    void noteWriteWithoutActor(boolean ofThePresentTrial) {
        if (!(ofThePresentTrial && expectsBackgroundWork) && !left().isZero()) {
            heard = true;
        }
    }

    /** It is about an earlier run. A consumer that the first run didn't wait for may have set its timer. */
    void noteLateWriteOfAJob() {
        if (expectsBackgroundWork) {
            noteWriteWithoutActor(false);
        }
    }

    void requireQuiet() {
        if (heard) {
            throw new Interrupted();
        }
    }
}
