package dev.aftermath.quarkus.overload;

import dev.aftermath.fault.Action;
import dev.aftermath.probe.Probe;

/** All of a datasource's connections, borrowed. */
abstract class ExhaustedPool extends Overload {
    static final long PATIENCE_SECONDS = 30;

    ExhaustedPool(String name) {
        super(
                Action.Overload.EXHAUSTS_POOL,
                name,
                "nothing asked the pool for a connection while it was exhausted. Check that the code under test uses this datasource after the fault is applied, and not a mock, a cache or a connection that it already has.");
    }

    final void strikeOn(Probe probe, Object pool, Runnable strike) {
        listen(probe, (asked, detail) -> {
            if (asked.equals(pool) && !Boolean.TRUE.equals(detail)) {
                strike.run();
            }
        });
    }

    static IllegalStateException shortOf(int got, int size, String why, Exception cause) {
        return new IllegalStateException(
                "only " + got + " of its " + size + " connections could be borrowed (" + why
                        + "). Check that the database takes that many, and that the test holds none.",
                cause);
    }
}
