package dev.aftermath.quarkus.overload;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.AppliedFault;
import dev.aftermath.fault.Strikes;
import dev.aftermath.fault.Verdict;
import dev.aftermath.history.Event;
import dev.aftermath.history.Recorder;
import dev.aftermath.probe.Probe;
import dev.aftermath.redact.Secrets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;

/** A fault inside the JVM, which holds something until it ends. */
abstract class Overload implements AppliedFault {
    private final Action.Overload action;
    private final String subject;
    private final String whyUnstruck;
    private final Deque<AutoCloseable> held = new ArrayDeque<>();

    Overload(Action.Overload action, String subject, String whyUnstruck) {
        this.action = action;
        this.subject = subject;
        this.whyUnstruck = whyUnstruck;
    }

    /** Breaks the subject, passing all that must be undone to {@link #hold}. */
    abstract void begin(Runnable strike) throws Exception;

    /** Gives everything back where it can't be applied in full. */
    final Overload apply(Strikes strikes, Recorder recorder) {
        try {
            begin(() -> {
                recorder.history().append(new Event.Struck(subject, null, fault(), fault()));
                strikes.add();
            });
            return this;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            giveBack();
            Throwable cause = e instanceof ExecutionException ? requireNonNull(e.getCause()) : e;
            throw new IllegalStateException(
                    "Can't apply '" + fault() + "' to " + subject + ": "
                            + Secrets.url(String.valueOf(cause.getMessage())),
                    cause);
        }
    }

    final synchronized void hold(AutoCloseable undo) {
        held.push(undo);
    }

    final void listen(Probe probe, Probe.Listener listener) {
        hold(probe.listen(listener)::run);
    }

    /** Runs an action that asks a pool for something on this thread, and tells which object inside the library heard it. */
    static Object askedBy(Probe probe, Runnable asking) {
        return probe.heardDuring(asking::run)
                .orElseThrow(() -> new IllegalStateException("it is not a pool that Aftermath can observe."));
    }

    private synchronized CompletableFuture<Void> giveBack() {
        CompletableFuture<Void> result = new CompletableFuture<>();
        // A test that timed out is interrupted, which must not cut this short.
        boolean interrupted = Thread.interrupted();
        while (!held.isEmpty()) {
            try {
                held.pop().close();
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        result.complete(null);
        return result;
    }

    @Override
    public final String fault() {
        return action.word();
    }

    @Override
    public final String subject() {
        return subject;
    }

    @Override
    public CompletionStage<?> end() {
        return giveBack();
    }

    @Override
    public Verdict unstruck() {
        return Verdict.neverStruck(this, whyUnstruck);
    }
}
