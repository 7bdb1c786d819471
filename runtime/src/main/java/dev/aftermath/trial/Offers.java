package dev.aftermath.trial;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.Gate;
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The steps other than faults that the application and the test make possible. */
public final class Offers {

    private final TrialEnvironment environment;
    private final SerialRuns serial;
    private boolean consumes;
    private boolean crashes = true;

    Offers(TrialEnvironment environment, SerialRuns serial) {
        this.environment = environment;
        this.serial = serial;
    }

    /** Comes right after a fault-free run. */
    void learnFrom(Trace usual) {
        consumes =
                usual.callsUnforeseen() && environment.application().consumers().haveRecords();
    }

    void leaveOutCrashes() {
        crashes = false;
    }

    /** A test with a clock of its own drives the application's work by hand, one thing at a time. */
    private boolean switches() {
        return environment.settings().clock() == null;
    }

    private boolean races() {
        return switches() && environment.application().followsActors();
    }

    /** The races and crashes at one call of a trial. */
    public List<Plan.Step> at(Attempt call, Plan plan, Trace trace) {
        List<Plan.Step> steps = new ArrayList<>();
        if (!switches() || plan.race().isPresent() || plan.crashes() || PlannedFault.asksPool(call.name())) {
            return steps;
        }
        for (Gate.Stage stage : Gate.Stage.values()) {
            rivalsAt(call, stage, trace).forEach(rival -> steps.add(new Plan.Race(rival, call.name(), stage)));
            // A transaction that is still open is gone either way.
            if (crashes && call.commits()) {
                steps.add(new Plan.Crash(call.name(), stage));
            }
        }
        return steps;
    }

    private List<Rival> rivalsAt(Attempt call, Gate.Stage stage, Trace trace) {
        List<Rival> rivals = new ArrayList<>();
        if (!races() || !canHold(call, stage, trace)) {
            return rivals;
        }
        if (call.name().run().party() == Party.CALLER) {
            rivals.addAll(List.of(Rival.SAME_REQUEST, Rival.FRESH_ID));
        } else if (call.byJob() && call.write() && stage == Gate.Stage.REQUEST) {
            // New work may come between a job's read and its write.
            rivals.add(Rival.FRESH_ID);
        }
        rivals.addAll(environment.settings().alongside().keySet());
        boolean hasEffect = trace.changes().stream()
                .filter(change ->
                        change.sent() < call.sent() || (change.sent() == call.sent() && stage == Gate.Stage.REPLY))
                .anyMatch(change -> environment.settings().callbacks().stream()
                        .anyMatch(callback ->
                                callback.targets().contains(change.effect().target())));
        if (hasEffect) {
            rivals.add(Rival.WEBHOOKS);
        }
        // From one reply to the next request the stores stay the same. But a write may carry a time that a job
        // overtakes.
        if (environment.haveJobsCalled()
                && environment.skipping().hasJobsToTurn()
                && (stage == Gate.Stage.REPLY || call.byJob() || call.write())) {
            rivals.add(Rival.JOBS);
        }
        return rivals;
    }

    /** The steps that need none of this trial's calls. */
    public List<Plan.Step> after(Plan plan, Trace trace) {
        List<Plan.Step> steps = new ArrayList<>();
        long webhooks = trace.events(TrialEvent.Claimed.class).stream()
                .filter(claim -> claim.run().party() == Party.WEBHOOK)
                .count();
        if (plan.secondCaller().isPresent()) {
            return steps;
        }
        if (crashes && switches() && plan.race().isEmpty() && !plan.crashes()) {
            steps.add(Plan.AfterClaim.CRASHES);
        }
        if (webhooks > 1) {
            steps.add(Plan.AfterClaim.REORDERS);
        }
        if (consumes || webhooks > 0) {
            steps.add(Plan.AfterClaim.REDELIVERS);
        }
        steps.add(Plan.AfterClaim.REPEATS);
        // Each set of these is reached in one order only.
        List<Plan.Step> earlier = steps.subList(
                0, 1 + plan.steps().stream().mapToInt(steps::indexOf).max().orElse(-1));
        earlier.clear();
        steps.removeIf(step -> step == Plan.AfterClaim.CRASHES
                && !plan.stepsOf(Plan.AfterClaim.class).isEmpty());
        if (plan.size() == 0 && races()) {
            environment.settings().alongside().keySet().forEach(rival -> steps.addAll(whileHeld(rival)));
        }
        return steps;
    }

    /** The races in which another operation comes first, and the test's own runs while that is held. */
    private List<Plan.Step> whileHeld(Rival rival) {
        return serial.ordersWith(rival).stream()
                .map(order -> order.runs().get(0))
                .flatMap(run -> run.attempts().stream()
                        .filter(call -> call.name().run().equals(new RunId(Party.SECOND_CALLER, 1))
                                && !PlannedFault.asksPool(call.name()))
                        .<Plan.Step>flatMap(call -> Stream.of(Gate.Stage.values())
                                .filter(stage -> canHold(call, stage, run))
                                .map(stage -> new Plan.Race(rival, call.name(), stage))))
                .distinct()
                .toList();
    }

    /** While a pipelined call's reply is held, the call behind it is on its way, so the order would be left to chance. */
    private static boolean canHold(Attempt call, Gate.Stage stage, Trace trace) {
        return stage == Gate.Stage.REQUEST || !(call.semantics().begins(call.call()) || trace.isPipelined(call));
    }
}
