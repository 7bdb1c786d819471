package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;
import org.jspecify.annotations.Nullable;

/** What a trial adds to its history. */
public sealed interface TrialEvent extends Event {
    /** A call belongs to this trial, under this name. */
    record Named(CallRecord call, CallName name) implements TrialEvent {}

    /** A run of the operation returned. */
    record Claimed(int run, Claim claim) implements TrialEvent {}

    /**
     * The operation or a check threw, or the deadline passed.
     *
     * @param subject which of them
     */
    record Broke(String subject, String message, @Nullable Throwable cause) implements TrialEvent {}

    /** With the faults ended, the operation didn't give the fault-free claim. */
    record Unrecovered(String outcome) implements TrialEvent {}
}
