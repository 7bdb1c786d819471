package dev.aftermath.history;

import org.jspecify.annotations.Nullable;

/** Something that happened. Each package adds the kinds that it knows. */
public interface Event {

    /** A request began. */
    record Sent(CallRecord call) implements Event {}

    /** The upstream accepted a write, whether or not the client heard. For a late delivery it follows {@code Finished}. */
    record Acknowledged(CallRecord call, CallRecord.ReplyHead reply) implements Event {}

    /**
     * A target got bytes that couldn't be cut into calls, so the history lacks some of its calls and effects.
     *
     * @param why the cause and the remedy, as in "its session is encrypted. Switch TLS off"
     */
    record Unread(String target, String why) implements Event {}

    /** A call ended, with or without a reply. */
    record Finished(CallRecord call) implements Event {}

    /**
     * A fault hit a call, or a connection where there is no call.
     *
     * @param label the name that its author gave the fault, or else its text form
     * @param action the text form of what was done
     */
    record Struck(String target, @Nullable CallRecord call, String label, String action) implements Event {}
}
