package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Errands;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A plan at work in one trial. It names each call as it comes, and faults those that the plan has. */
public final class ArmedPlan {
    // A client that retries for ever has shown that by now.
    private static final int MAX_RETRIES_FAULTED = 1000;

    private final Map<CallName, PlannedFault> mishaps = new HashMap<>();
    private final String trialId;
    private final History history;
    private final List<Injector> injectors;
    private final Map<List<String>, Integer> occurrences = new HashMap<>();
    private final Map<Attempt.Request, ArmedFault> persisting = new HashMap<>();
    private final List<ArmedFault> faults = new ArrayList<>();
    private int run;
    private boolean claimed;
    private boolean ended;

    private ArmedPlan(Plan plan, String trialId, History history, List<Injector> injectors) {
        plan.steps().forEach(step -> mishaps.put(step.call(), step.mishap()));
        this.trialId = trialId;
        this.history = history;
        this.injectors = injectors;
    }

    public static ArmedPlan arm(Plan plan, String trialId, History history, List<Injector> injectors) {
        ArmedPlan armed = new ArmedPlan(plan, trialId, history, injectors);
        injectors.forEach(injector -> injector.planner(call -> armed.decide(injector, call)));
        return armed;
    }

    public synchronized void beginRun() {
        run++;
        claimed = false;
        occurrences.clear();
    }

    public synchronized void claim(Claim claim) {
        claimed = true;
        persisting.clear();
        history.append(new TrialEvent.Claimed(run, claim));
    }

    private synchronized @Nullable Decision decide(Injector injector, CallRecord call) {
        // Work that an earlier trial left in a queue is neither faulted nor judged.
        if (run == 0
                || Errands.isUpkeep(call)
                || !history.equals(call.history())
                || Ids.onlyOtherTrials(call.path() + " " + call.body(), trialId)) {
            return null;
        }
        String operation =
                injector.operations().contains(call.operation()) ? call.operation() : Ids.template(call.operation());
        CallName name = new CallName(
                call.target(), operation, run, occurrences.merge(List.of(call.target(), operation), 1, Integer::sum));
        history.append(new TrialEvent.Named(call, name));
        ArmedFault fault = ended ? null : pick(injector, name, Attempt.Request.of(call, run));
        return fault == null ? null : new Decision(fault, fault.fault().action());
    }

    private @Nullable ArmedFault pick(Injector injector, CallName name, Attempt.Request request) {
        PlannedFault mishap = mishaps.get(name);
        if (mishap == null) {
            ArmedFault again = persisting.get(request);
            return again != null && again.strikes() < MAX_RETRIES_FAULTED ? again : null;
        }
        if (mishap.retries() != null && !claimed) {
            persisting.put(request, reserve(injector, mishap.retries()));
        }
        return reserve(injector, mishap.first());
    }

    private ArmedFault reserve(Injector injector, Fault fault) {
        ArmedFault reserved = injector.reserve(fault, new PlannedFault(fault, null).toString());
        faults.add(reserved);
        return reserved;
    }

    /** Spares all calls from now on, and lets held ones land, one after the other in the order that they were sent. */
    public synchronized CompletableFuture<Void> endFaults() {
        ended = true;
        List<ArmedFault> ending = List.copyOf(faults);
        faults.clear();
        CompletableFuture<Void> landed = CompletableFuture.completedFuture(null);
        for (ArmedFault fault : ending) {
            landed = landed.thenCompose(previous -> fault.end());
        }
        return landed;
    }

    /** Stops naming calls. */
    public void disarm() {
        injectors.forEach(injector -> injector.planner(null));
    }
}
