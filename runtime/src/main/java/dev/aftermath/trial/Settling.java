package dev.aftermath.trial;

import dev.aftermath.check.Trace;
import java.time.Duration;
import java.time.Instant;

/** The ways in which one trial waits for the application. */
interface Settling {
    /** Comes again and again while a run of the operation is under way, and tells when to come next. */
    Duration meanwhile();

    /** Waits for the application's own work, for no more than this much of its time. */
    void await(Duration atMost);

    /** Lets the application work for a while. It may need real time for that, or only its own. */
    void pause(Duration real, Duration ofTheApplication);

    /** How much of the time since then has really passed. */
    Duration realTimeSince(Instant time);

    /** The application can't be blamed for the time until the last fault, and any wait that it asked for, was over. */
    static Instant calmSince(Trace trace, Instant start) {
        return trace.attempts().stream()
                .filter(attempt -> attempt.fault() != null)
                .map(attempt -> attempt.end().plus(attempt.retryAfter()))
                .reduce(start, Times::max);
    }
}
