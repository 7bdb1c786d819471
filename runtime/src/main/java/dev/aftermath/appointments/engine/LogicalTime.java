package dev.aftermath.appointments.engine;

import dev.aftermath.history.Time;
import java.time.Instant;

/** A replay's clock, which moves only when it is set. */
public final class LogicalTime implements Time {
    private volatile long tick;

    void set(long now) {
        tick = now;
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public Instant now() {
        return Instant.ofEpochSecond(tick);
    }
}
