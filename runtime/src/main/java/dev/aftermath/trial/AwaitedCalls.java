package dev.aftermath.trial;

import dev.aftermath.check.Trace;
import dev.aftermath.history.CallName;
import java.util.HashMap;
import java.util.Map;

/**
 * Learns which calls the caller waits for before it makes its claim. A fault-free run can't show that, since work that was
 * handed to another thread may beat the claim by chance. A fault or a crash at the call does.
 */
final class AwaitedCalls {

    private final Map<String, Boolean> byStatement = new HashMap<>();

    void learnFrom(Plan plan, Trace trace) {
        if (plan.race().isPresent()) {
            return;
        }
        for (Plan.Step step : plan.steps()) {
            step.place()
                    .flatMap(place -> trace.attempts().stream()
                            .filter(call -> call.statement().equals(place.statement()))
                            .reduce((earlier, later) -> later))
                    .ifPresent(last -> byStatement.merge(last.statement(), last.awaited(), Boolean::logicalAnd));
        }
    }

    /** False also where no trial has shown it yet. */
    boolean contains(CallName call) {
        return byStatement.getOrDefault(call.statement(), false);
    }
}
