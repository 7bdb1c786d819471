package dev.aftermath.trial;

import dev.aftermath.history.Actor;
import dev.aftermath.history.Gate;
import dev.aftermath.history.TrialEvent;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One race: while a call is held, its rival runs. Whenever the side that runs waits for the other, the turn passes. */
final class Racing {

    private final LiveTrial trial;
    private final Turns turns;
    private final Activity activity;
    private final Standstill standstill;
    private final Plan.Race race;
    private final Set<Thread> busyBefore;

    Racing(LiveTrial trial, Turns.Stop stop, Plan.Race race) {
        this.trial = trial;
        this.race = race;
        turns = trial.planner().turns();
        activity = trial.environment().application().activity();
        standstill = new Standstill(trial, stop, trial.environment().knownSilences());
        busyBefore = activity.threadsOfTheTestToo();
    }

    /**
     * Returns when the rival has ended, or never will.
     *
     * @param rival tells whether the rival, which has been started, has returned
     * @param first tells whether the run that was held has returned since
     */
    void run(BooleanSupplier rival, BooleanSupplier first) {
        long deadline =
                System.nanoTime() + trial.environment().settings().deadline().toNanos();
        boolean swapped = false;
        while (!(rival.getAsBoolean() && (swapped || isIdle()))) {
            if (first.getAsBoolean() && swapped) {
                turns.open();
            }
            boolean stands = standstill.hasCome();
            if (turns.waiting().isEmpty()) {
                if (System.nanoTime() - deadline > 0 || (stands && standstill.isDeadlocked())) {
                    trial.history().append(new TrialEvent.Deadlocked(race.call().target()));
                    break;
                }
                trial.settling().meanwhile();
            } else if (stands) {
                trial.history().append(new TrialEvent.Noted("it has to wait, so the other one goes on"));
                turns.swap();
                standstill.restart();
                swapped = true;
            }
            trial.environment().skipping().giveWay(SkippingSettling.LOOK_AT_WORK_EVERY);
        }
        if (!swapped) {
            trial.history()
                    .append(new TrialEvent.Noted(
                            "the held " + (race.stage() == Gate.Stage.REPLY ? "reply" : "call") + " goes on"));
        }
        turns.open();
    }

    /** Whether the work that the rival has handed on is done too. */
    private boolean isIdle() {
        String owner = race.rival().equals(Rival.JOBS) ? Actor.JOB.trialId() : trial.id();
        BooleanSupplier idle = () -> standstill.unanswered().isEmpty() && !activity.isWorking(owner, busyBefore);
        return idle.getAsBoolean() && activity.drainEventLoops() && idle.getAsBoolean();
    }
}
