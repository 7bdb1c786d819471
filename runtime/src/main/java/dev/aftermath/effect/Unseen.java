package dev.aftermath.effect;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;

/**
 * Something may have changed where Aftermath can't look.
 *
 * @param place a target, one of its resources or an address, as {@code allowing(...)} takes it
 * @param callId the call that may have made the change, or 0
 * @param why the cause and the remedy, as a clause
 */
public record Unseen(String target, String place, long callId, String why) implements Event {

    public static Unseen by(CallRecord call, String place, String why) {
        return new Unseen(call.target(), place, call.id(), why);
    }
}
