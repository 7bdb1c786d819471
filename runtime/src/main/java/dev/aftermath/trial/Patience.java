package dev.aftermath.trial;

import dev.aftermath.check.Trace;
import dev.aftermath.effect.RecordChange;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Says how long a trial is still worth waiting for. */
interface Patience {

    Patience NONE = waiting(Duration.ZERO, any -> false, any -> Duration.ZERO, any -> false);

    /** Waits this long while it {@code expectsMore}, for a run that no baseline stands behind. */
    static Patience waiting(
            Duration time, Predicate<Trace> expectsMore, Function<Trace, Duration> real, Predicate<Trace> ages) {
        return new Patience() {
            @Override
            public Duration of(Trace trace) {
                return expectsMore.test(trace) ? time : Duration.ZERO;
            }

            @Override
            public Duration inRealTime(Trace trace) {
                return real.apply(trace);
            }

            @Override
            public boolean letsRecordsAge(Trace trace) {
                return ages.test(trace);
            }

            @Override
            public boolean expectsUnforeseenWork(Trace trace) {
                return trace.callsUnforeseen();
            }
        };
    }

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
