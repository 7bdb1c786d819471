package dev.aftermath.history;

import java.time.Instant;

/** The clocks that a history is given. Ticks are logical in a replay, and seconds elsewhere. */
public interface Time {

    long tick();

    Instant now();
}
