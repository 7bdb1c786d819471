package dev.aftermath.trial;

import dev.aftermath.history.Gate;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Takes a trial's race or crash, on the exploring thread, once the call that it names is being held. */
final class Switches {

    private static final Duration TIME_TO_UNWIND = Duration.ofSeconds(1);
    private static final Duration UNTIL_A_RETRY = Duration.ofSeconds(1);

    private final LiveTrial trial;
    private final Webhooks webhooks;

    Switches(LiveTrial trial, Webhooks webhooks) {
        this.trial = trial;
        this.webhooks = webhooks;
    }

    boolean takeIfReached() {
        Optional<Turns.Stop> reached = trial.planner().turns().takeStop();
        reached.ifPresent(stop -> {
            trial.environment().application().catchUp();
            if (stop.step() instanceof Plan.Race race) {
                race(stop, race);
            } else {
                awaitAnEarlyClaim(stop);
                crash(
                        stop.step(),
                        "the application dies "
                                + (stop.step().stage() == Gate.Stage.REPLY
                                        ? "before it hears the reply"
                                        : "before that call goes out"));
            }
        });
        return reached.isPresent();
    }

    private void race(Turns.Stop stop, Plan.Race race) {
        Optional<PendingRun> first = trial.pendingRuns().stream()
                .filter(run -> run.id().equals(race.call().run()))
                .findFirst();
        Racing racing = new Racing(trial, stop, race);
        trial.note(
                race,
                "that " + (race.stage() == Gate.Stage.REPLY ? "reply" : "call") + " is held, and "
                        + race.rival().entrance(race.call().run().party() == Party.SECOND_CALLER));
        racing.run(start(race, stop), () -> first.filter(PendingRun::hasEnded).isPresent());
        if (!trial.trace().events(TrialEvent.Deadlocked.class).isEmpty()) {
            trial.pendingRuns().forEach(PendingRun::abandon);
        }
    }

    /** The result tells whether the rival has returned. */
    private BooleanSupplier start(Plan.Race race, Turns.Stop stop) {
        if (race.rival().equals(Rival.WEBHOOKS)) {
            return webhooks.deliverMeanwhile();
        }
        if (race.rival().equals(Rival.JOBS)) {
            trial.environment().skipping().turnJobs();
            return () -> true;
        }
        return trial.caller(race.call().run().party() == Party.SECOND_CALLER ? Party.CALLER : Party.SECOND_CALLER)
                .startWithOneRetry(() -> trial.planner().turns().waiting().contains(stop.call()));
    }

    /** The held call may be work that its caller doesn't wait for. Then that caller hears its answer first, in every trial. */
    private void awaitAnEarlyClaim(Turns.Stop stop) {
        if (!trial.environment().awaitedCalls().contains(stop.step().call())) {
            Standstill standstill =
                    new Standstill(trial, stop, trial.environment().knownSilences());
            while (!trial.pendingRuns().isEmpty() && !standstill.hasCome()) {
                trial.environment().skipping().giveWay(SkippingSettling.LOOK_AT_WORK_EVERY);
            }
        }
    }

    /** Returns when the new life has started, and its jobs have had their first run. */
    void crash(Plan.Step step, String story) {
        TrialEnvironment environment = trial.environment();
        Application application = environment.application();
        List<PendingRun> unanswered = trial.pendingRuns();
        application.kill();
        trial.note(step, story);
        trial.planner().turns().breakAll();
        trial.planner().endHolds();
        application.unwind();
        unanswered.forEach(run -> run.lose(TIME_TO_UNWIND));
        application.catchUp();
        try {
            trial.planner().restart(application::restart);
        } catch (RuntimeException failure) {
            trial.history().append(TrialEvent.Broke.by("The start-up", failure));
        }
        trial.history().append(new TrialEvent.Noted("it has started again"));
        application.resetBreakers();
        if (environment.skipping().hasJobsToTurn()) {
            environment.skipping().turnJobs();
            trial.settling().pause(Duration.ZERO, UNTIL_A_RETRY);
        }
    }
}
