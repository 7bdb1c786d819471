package dev.aftermath;

import java.time.Duration;

/** A fault that has been applied. One that never strikes fails the test when the test ends. */
public interface ActiveFault extends AutoCloseable {

    /** How many calls or connections it has hit so far. */
    int strikes();

    /** Waits for the first strike, and throws an {@link AssertionError} that says why if none comes. */
    ActiveFault awaitStrike(Duration timeout);

    /** Waits until it has struck that often, as when several callers are to be held at once. */
    ActiveFault awaitStrikes(int count, Duration timeout);

    /** Leaves pools and circuit breakers alone when this fault ends, so that a test can show unaided recovery. */
    ActiveFault withoutCleanup();

    /** Ends the fault, lets through what it held, flushes pools and resets circuit breakers. A second call does nothing. */
    @Override
    void close();
}
