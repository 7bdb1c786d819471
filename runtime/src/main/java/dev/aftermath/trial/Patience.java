package dev.aftermath.trial;

import dev.aftermath.check.Trace;
import dev.aftermath.effect.RecordChange;
import java.time.Duration;
import java.util.List;

/** Says how long a trial is still worth waiting for. */
interface Patience {

    /** The time from the claim, or from the last fault if that is later. Zero where nothing more is expected. */
    Duration of(Trace trace);

    /** Whether the application may make calls beyond the expected ones after the claim, so that a short lull is not yet the end. */
    boolean expectsBackgroundWork(Trace trace);

    /** The leases that a caller would have to wait out before it asks again. */
    default List<RecordChange> leasesHeldIn(Trace trace) {
        return List.of();
    }

    /** How long a caller that gets no definite answer keeps asking. */
    default Duration forAnAnswer() {
        return Duration.ZERO;
    }

    /** Hears that the wait is over. */
    default void settled(Trace trace) {}
}
