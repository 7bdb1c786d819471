package dev.aftermath.check;

import dev.aftermath.history.Actor;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A call in a trial, as it stood when the trace was made.
 *
 * @param sent the sequence number at which it began
 * @param fault the label of the fault that struck it
 * @param failed whether it has ended in a way that invites a retry
 * @param awaited whether it was the caller's, and had ended when its run made its claim
 * @param previous the failed call that it repeats
 */
public record Attempt(
        TrialEvent.Named named,
        long sent,
        @Nullable String fault,
        boolean failed,
        boolean awaited,
        @Nullable Attempt previous,
        int tries) {

    public CallName name() {
        return named.name();
    }

    public CallRecord call() {
        return named.call();
    }

    public boolean write() {
        return named.write();
    }

    /** Whether the test says that it only reads, though it looks like a write. */
    boolean isDeclaredToRead() {
        return !write() && semantics().role(call()) == CallSemantics.Role.WRITE;
    }

    /** Whether it is a write that waits for no later commit. */
    public boolean commits() {
        return write() && !call().head().commit().pending();
    }

    public CallSemantics semantics() {
        return named.semantics();
    }

    /** When it ended, or began if it hasn't. */
    public Instant end() {
        return call().startedAt().plus(call().duration());
    }

    public boolean byJob() {
        return named.request() == Actor.JOB.request();
    }

    public boolean atStartUp() {
        return named.request() == Actor.START_UP.request();
    }

    /** Whether it is known when the work that made it ends, as it is for a scheduled job, a webhook and a start. */
    public boolean isForeseen() {
        return byJob() || atStartUp() || name().run().party() == Party.WEBHOOK;
    }

    /** Whether neither its caller waited for it, nor anything whose end is known. */
    public boolean isUnforeseen() {
        return !awaited && !isForeseen();
    }

    public Duration retryAfter() {
        return semantics().retryAfter(call());
    }

    public String statement() {
        return name().statement();
    }
}
