package dev.aftermath.trial;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/** The real time that a whole exploration may take. */
final class TimeLimit {
    private final Duration limit;
    private final long start = System.nanoTime();

    TimeLimit(Duration limit) {
        this.limit = limit;
    }

    /** Throws once it is up. */
    void enforce() {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
            throw new CancellationException("The time limit of "
                    + (limit.toMillisPart() == 0 ? limit.toSeconds() + " s" : limit.toMillis() + " ms")
                    + " ran out before every plan was tried, the smallest first. Raise timeLimit(...), shorten the time-outs that it sat out,"
                    + " or narrow the search with depth(...), without(...), targets(...) or shard(...).");
        }
    }
}
