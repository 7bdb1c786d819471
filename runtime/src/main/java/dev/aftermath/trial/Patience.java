package dev.aftermath.trial;

import dev.aftermath.check.Trace;
import dev.aftermath.effect.RecordChange;
import java.time.Duration;
import java.util.List;

/** Says how long a trial is still worth waiting for. */
interface Patience {

    /** The time from the claim, or from the last fault if that is later. Zero where nothing more is expected. */
    Duration of(Trace trace);

    /** How much of that time must really pass, as the work may hang on something other than a timer. */
    Duration inRealTime(Trace trace);

    /** Whether the date may run on past the watch. Records may expire then. */
    boolean letsRecordsAge(Trace trace);

    /** Whether calls may come after the claim that no timer announces, so that a short lull is not yet the end. */
    boolean expectsUnforeseenWork(Trace trace);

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
