package dev.aftermath.trial;

import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Gate;
import dev.aftermath.history.RunId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Holds the call that a plan's race or crash names. From then on it lets only one side send: the run that was held, or all
 * others. So the order of their calls is the plan's, and not the machine's.
 */
final class Turns {

    /** The planned call has come, and is being held. */
    record Stop(Plan.Switch step, CallRecord call) {}

    private final Map<CallRecord, CompletableFuture<Boolean>> waiting = new LinkedHashMap<>();
    private Plan.@Nullable Switch planned;
    private @Nullable Stop reached;
    private @Nullable RunId first;
    private boolean firstsTurn;

    Turns(Plan plan) {
        planned = plan.stepsOf(Plan.Switch.class).stream().findFirst().orElse(null);
    }

    synchronized void admit(CallRecord call, CallName name) {
        if (planned != null || first != null) {
            call.gate(stage -> pass(call, name, stage));
        }
    }

    private synchronized CompletableFuture<Boolean> pass(CallRecord call, CallName name, Gate.Stage stage) {
        if (planned != null && planned.call().equals(name) && planned.stage() == stage) {
            reached = new Stop(planned, call);
            planned = null;
            first = name.run();
        } else if (stage == Gate.Stage.REPLY || !mustWait(name.run())) {
            return CompletableFuture.completedFuture(true);
        }
        return waiting.computeIfAbsent(call, held -> new CompletableFuture<>());
    }

    /** Nothing tells two runs of background work apart, so neither waits for its turn. */
    private boolean mustWait(RunId run) {
        return first != null && !run.equals(RunId.BACKGROUND) && run.equals(first) != firstsTurn;
    }

    /** Gives the stop once, after it has been reached. */
    synchronized Optional<Stop> takeStop() {
        Optional<Stop> stop = Optional.ofNullable(reached);
        reached = null;
        return stop;
    }

    synchronized Set<CallRecord> waiting() {
        return Set.copyOf(waiting.keySet());
    }

    synchronized boolean isFirstsTurn() {
        return firstsTurn;
    }

    /** Lets the side that waits go on, and has the other wait. */
    void swap() {
        release(true, () -> firstsTurn = !firstsTurn);
    }

    /** Lets everybody go on, for good. */
    void open() {
        release(true, this::end);
    }

    /** Resets the calls that wait, and holds no other. */
    void breakAll() {
        release(false, this::end);
    }

    private void end() {
        planned = null;
        reached = null;
        first = null;
    }

    private void release(boolean goOn, Runnable change) {
        List<CompletableFuture<Boolean>> gates;
        synchronized (this) {
            change.run();
            gates = List.copyOf(waiting.values());
            waiting.clear();
        }
        gates.forEach(gate -> gate.complete(goOn));
    }
}
