package dev.aftermath.check;

import dev.aftermath.history.History;
import dev.aftermath.history.Time;
import java.time.Instant;

/** Histories for tests that need no clock. */
public final class Histories {
    private Histories() {}

    public static History empty() {
        return History.whole(new Time() {
            @Override
            public long tick() {
                return 0;
            }

            @Override
            public Instant now() {
                return Instant.EPOCH;
            }
        });
    }
}
