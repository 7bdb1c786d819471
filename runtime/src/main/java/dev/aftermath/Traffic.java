package dev.aftermath;

import java.time.Duration;
import java.util.List;

/** The calls that an endpoint has had in this test, oldest first. Each method reads them afresh. */
public interface Traffic {

    List<Call> calls();

    /** How many calls there were, including any that {@link #cut()} left out of {@link #calls()}. */
    int count();

    /** Whether the oldest calls were dropped to keep memory bounded. The assertions then fail, since they can't see them. */
    boolean cut();

    /** There were at least two calls, and all carry this header with one value, as retries with an idempotency key do. */
    Traffic assertSameHeader(String name);

    /** At least two calls sent a whole body, and it was the same. A call that a fault stopped before that is left out. */
    Traffic assertSameBody();

    /** There were at least two calls, and each began at least this long after the one before it ended. */
    Traffic assertGapsAtLeast(Duration gap);
}
