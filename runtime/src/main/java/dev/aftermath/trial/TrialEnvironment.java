package dev.aftermath.trial;

import dev.aftermath.Explorer;
import dev.aftermath.check.Trace;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.History;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the application for one exploration, and lets one trial at a time into it. */
final class TrialEnvironment implements AutoCloseable {

    private final Application application;
    private final TrialSettings settings;
    private final Explorer.Operation operation;
    private final History testsHistory;
    private final TrialClock clock;
    private final Watchdog watchdog;
    private final Runnable stopObserving;
    private volatile @Nullable Planner planner;
    private volatile boolean awaitsTasks = true;
    private Set<String> followUps = Set.of();

    TrialEnvironment(Application application, TrialSettings settings, Explorer.Operation operation) {
        this.application = application;
        this.settings = settings;
        this.operation = operation;
        testsHistory = application.recorder().history();
        clock = settings.clock() == null
                ? new TrialClock.Wall(
                        testsHistory.time(), settings.settleWithin().plus(settings.deadline()))
                : new TrialClock.Logical(settings.clock());
        watchdog = new Watchdog(settings.deadline());
        stopObserving = application.observe(
                (injector, call, arrival) -> {
                    Planner current = planner;
                    return current == null ? null : current.decide(injector, call, arrival);
                },
                settings.readOnly());
    }

    /** Empties the sandboxes and runs the test's set-up, whose calls belong to no trial. */
    void setUp() {
        leaveTrial();
        application.emptySandboxes();
        try {
            settings.setUps().forEach(Runnable::run);
        } catch (RuntimeException | AssertionError failure) {
            if (application.refusal().isEmpty()) {
                throw failure;
            }
        }
    }

    /** Runs the operation under a plan, and returns the trial when it has settled. */
    LiveTrial run(Plan plan, Patience patience) {
        application.resetBreakers();
        LiveTrial next = new LiveTrial(plan, this, patience);
        boolean seeded = next.seed();
        return within(next, trial -> {
            if (seeded && application.refusal().isEmpty()) {
                trial.run(operation);
            }
        });
    }

    /** Watches what the application does when nobody asks. */
    Trace idle(Patience patience) {
        return within(new LiveTrial(Plan.NO_FAULTS, this, patience), LiveTrial::await)
                .trace();
    }

    private LiveTrial within(LiveTrial trial, Consumer<LiveTrial> work) {
        planner = trial.planner();
        application.recorder().switchTo(trial.history());
        application.follow(trial.id());
        try {
            work.accept(trial);
            return trial;
        } finally {
            trial.abandon();
            leaveTrial();
        }
    }

    private void leaveTrial() {
        application.follow(null);
        application.recorder().switchTo(History.bounded(clock));
        planner = null;
    }

    boolean hasWorkLeft() {
        return awaitsTasks && application.hasWorkLeft(settings.settleWithin());
    }

    /** A task that outlasts the time to settle with no fault would only hold up every trial. */
    void ignoreEndlessWork() {
        awaitsTasks = !hasWorkLeft() && awaitsTasks;
    }

    Application application() {
        return application;
    }

    TrialSettings settings() {
        return settings;
    }

    TrialClock clock() {
        return clock;
    }

    Watchdog watchdog() {
        return watchdog;
    }

    /** The statements of writes that have no actor and hold no id, and yet come only after the operation. */
    Set<String> followUps() {
        return followUps;
    }

    void followUps(Set<String> statements) {
        followUps = Set.copyOf(statements);
    }

    @Override
    public void close() {
        stopObserving.run();
        watchdog.close();
        application.recorder().switchTo(testsHistory);
        application.resetBreakers();
        application.emptySandboxes();
    }
}
