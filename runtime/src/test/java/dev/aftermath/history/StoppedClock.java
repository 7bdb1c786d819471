package dev.aftermath.history;

import java.time.Instant;

/** A clock that moves only when a test sets it. */
public final class StoppedClock implements Time {
    private Instant now = Instant.EPOCH;

    public StoppedClock set(Instant time) {
        now = time;
        return this;
    }

    @Override
    public long tick() {
        return now.getEpochSecond();
    }

    @Override
    public Instant now() {
        return now;
    }
}
