package dev.aftermath.wire;

import dev.aftermath.history.Time;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Real time, in which a tick is a second since this was made. It never runs backwards. */
public final class WallTime implements Time {

    private final Instant start = Instant.now();
    private final long startNanos = System.nanoTime();

    @Override
    public long tick() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    }

    @Override
    public Instant now() {
        return start.plusNanos(System.nanoTime() - startNanos);
    }
}
