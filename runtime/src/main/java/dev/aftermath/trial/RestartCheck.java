package dev.aftermath.trial;

import dev.aftermath.Effect;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Result;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.TrialEvent;
import java.util.Optional;

/**
 * Restarts the application once with nothing under way. What goes wrong even then comes from the test's set-up, such as
 * seeding at start-up, and would make every crash look like a bug.
 */
final class RestartCheck {

    private static final String LEAVE_OUT = " To leave crashes out, add without(\"crashes\").";

    private RestartCheck() {}

    /**
     * Why crashes can't be judged, if they can't.
     *
     * @param restarted a fault-free run, which a restart followed
     */
    static Optional<String> problemIn(Trace restarted, Result<Violation> verdict) {
        Optional<TrialEvent.Broke> broken =
                restarted.events(TrialEvent.Broke.class).stream().findFirst();
        if (broken.isPresent()) {
            return Optional.of("Crashes can't be explored, since the application doesn't start a second time. "
                    + broken.get().message() + LEAVE_OUT);
        }
        // Recovery that does finished work again is a bug, which the crashes will show.
        boolean redone = restarted.changes().stream()
                        .noneMatch(change -> change.effect().kind() == Effect.Kind.CANCEL)
                && restarted.attempts().stream()
                        .filter(call -> call.name().inBackground() && call.write())
                        .anyMatch(call -> (call.call().path() + call.call().body()).contains(restarted.trialId()));
        return verdict.violations().stream()
                .filter(violation -> !(redone && violation.kind() == Kind.DUPLICATE_EFFECT))
                .findFirst()
                .map(violation -> "Crashes can't be explored, since the start-up itself wipes or seeds "
                        + violation.resource() + ". Seed the stores in the test instead." + LEAVE_OUT);
    }

    static String stopsWorking(String outcome) {
        return "Crashes can't be explored, since the operation no longer works after a restart. " + outcome
                + " Put what the test gives the application's beans into beforeEach(...)." + LEAVE_OUT;
    }
}
