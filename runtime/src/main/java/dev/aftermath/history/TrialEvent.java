package dev.aftermath.history;

import dev.aftermath.Claim;
import dev.aftermath.redact.Secrets;
import org.jspecify.annotations.Nullable;

/** What a trial adds to its history. */
public sealed interface TrialEvent extends Event {

    /**
     * A call belongs to this trial, under this name.
     *
     * @param request the {@link Actor#request} that it was made for
     * @param faultable whether it came while the plan was in force
     */
    record Named(
            CallRecord call, CallName name, CallSemantics semantics, boolean write, long request, boolean faultable)
            implements TrialEvent {}

    /** A write came that nothing ties to any trial. {@code statement} is its target and its name. */
    record Unclaimed(CallRecord call, String statement, boolean byJob) implements TrialEvent {}

    /** A run of the operation returned. {@code status} is the one that the claim was made from, or 0. */
    record Claimed(RunId run, Claim claim, int status) implements TrialEvent {}

    /** The application has stopped waiting for a call that a fault holds. */
    record TimedOut(CallRecord call) implements TrialEvent {}

    /** A step of the plan that is no fault has taken effect. {@code story} says what happened, as a clause. */
    record Taken(String action, String story) implements TrialEvent {}

    /** Something followed from such a step. */
    record Noted(String story) implements TrialEvent {}

    /** The two sides of a race wait for each other for good. One of them had been held at this target. */
    record Deadlocked(String target) implements TrialEvent {}

    /** With the faults ended, the caller asked this many times more, and got no definite answer. */
    record Unresolved(int times) implements TrialEvent {}

    /**
     * The operation or a check threw, or the deadline passed.
     *
     * @param subject which of them
     */
    record Broke(String subject, String message, @Nullable Throwable cause) implements TrialEvent {

        public static Broke by(String subject, Throwable thrown) {
            String what = Secrets.url(String.valueOf(thrown)).strip().replaceAll("\\s+", " ");
            return new Broke(subject, subject + " threw " + what + (what.endsWith(".") ? "" : "."), thrown);
        }
    }

    /** With the faults ended, a run with a fresh id didn't do what a fault-free one does. */
    record Unrecovered(String outcome) implements TrialEvent {}
}
