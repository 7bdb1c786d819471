package dev.aftermath.it.servers;

import dev.aftermath.ActiveFault;
import dev.aftermath.Endpoint;
import dev.aftermath.Moment;
import java.time.Duration;

/** The faults that the property tests apply to one call. */
enum SingleFault {
    ERROR(false),
    FATAL_ERROR(false),
    RESETS(false),
    CLOSES(false),
    LOSES_REPLY(true),
    CUTS_REPLY(true),
    DELIVERS_LATE(true),
    DELIVERS_TWICE(true),
    SLOW(true);

    /** Whether the server runs the call that the fault strikes. */
    final boolean runsTheCall;

    SingleFault(boolean runsTheCall) {
        this.runsTheCall = runsTheCall;
    }

    /** Strikes the call with this index, counted from now. {@code error} is the protocol's code for {@link #ERROR}. */
    ActiveFault apply(Endpoint target, int index, String error) {
        Endpoint call = target.after(index).forFirst(1);
        ActiveFault fault = switch (this) {
            case ERROR -> call.failsWith(error);
            case FATAL_ERROR -> call.failsWith("57P01");
            case RESETS -> call.diesMidRequest();
            case CLOSES -> call.closes();
            case LOSES_REPLY -> call.losesReply();
            case CUTS_REPLY -> call.closes(Moment.afterBytes(1));
            case DELIVERS_LATE -> call.deliversLate();
            case DELIVERS_TWICE -> call.deliversTwice();
            case SLOW -> call.slow(Duration.ofMillis(1));
        };
        return fault.withoutCleanup();
    }
}
