package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The unfinished calls of a trial and of the application's jobs, and what keeps each from its answer. */
final class OpenCalls {

    /**
     * @param connection equal for the calls of one connection
     * @param thread the one that makes the call, where that happens in this JVM and not on a wire
     * @param start as {@code System.nanoTime()} gave it
     */
    record Open(
            CallRecord call, Object connection, @Nullable Thread thread, long start) {}

    private final Map<CallRecord, Open> open = new LinkedHashMap<>();
    private final Map<CallRecord, ArmedFault> holding = new HashMap<>();
    private final Set<CallRecord> blocked = new HashSet<>();

    synchronized void add(CallRecord call, Planner.Arrival arrival) {
        open.put(
                call,
                new Open(
                        call,
                        arrival.connection(),
                        arrival.clientPort() == 0 ? Thread.currentThread() : null,
                        System.nanoTime()));
    }

    synchronized List<Open> all() {
        open.keySet().removeIf(CallRecord::finished);
        return List.copyOf(open.values());
    }

    List<CallRecord> calls() {
        return all().stream().map(Open::call).toList();
    }

    /** This fault, which is the call's own, will keep it from being answered. */
    synchronized void hold(CallRecord call, ArmedFault fault) {
        holding.put(call, fault);
    }

    /** Whether a fault keeps it from being answered. */
    synchronized boolean isHeld(CallRecord call) {
        ArmedFault fault = holding.get(call);
        return fault != null && !fault.ended() && fault.strikes() > 0;
    }

    synchronized void release(CallRecord call) {
        requireNonNull(holding.get(call)).end();
    }

    /** It waits for another actor of the trial. */
    synchronized void noteBlocked(CallRecord call) {
        blocked.add(call);
    }

    /** Whether it gets no answer until something else has happened. */
    synchronized boolean isStalled(CallRecord call) {
        return isHeld(call) || blocked.contains(call);
    }
}
