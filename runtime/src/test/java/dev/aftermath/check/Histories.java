package dev.aftermath.check;

import dev.aftermath.history.History;
import dev.aftermath.history.StoppedClock;

/** Histories for tests that need no clock. */
public final class Histories {
    private Histories() {}

    public static History empty() {
        return History.whole(new StoppedClock());
    }
}
