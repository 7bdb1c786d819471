package dev.aftermath.trial;

import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.check.Trace;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import dev.aftermath.history.Time;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the application for one exploration, and lets one trial at a time into it. */
final class TrialEnvironment implements AutoCloseable {

    private final Application application;
    private final TrialSettings settings;
    private final Explorer.Operation operation;
    private final History testsHistory;
    private final Time clock;
    private final SkippingClock skipping;
    private final StoreWatch storeWatch;
    private final ServerClocks serverClocks = new ServerClocks();
    private final AwaitedCalls awaitedCalls = new AwaitedCalls();
    private final Set<String> withoutTimeOut = new ConcurrentSkipListSet<>();
    private final Set<String> chores = ConcurrentHashMap.newKeySet();
    private final Set<List<String>> knownSilences = new HashSet<>();
    private final Watchdog watchdog;
    private final Runnable stopObserving;
    private volatile @Nullable Planner planner;
    private volatile boolean awaitsTasks = true;
    private volatile boolean jobsCall;
    private boolean datePinned;
    private Set<String> followUps = Set.of();

    TrialEnvironment(Application application, TrialSettings settings, Explorer.Operation operation) {
        this.application = application;
        this.settings = settings;
        this.operation = operation;
        storeWatch = new StoreWatch(settings.realWait());
        testsHistory = application.recorder().history();

        TimeLimit limit = new TimeLimit(settings.timeLimit());
        watchdog = new Watchdog(settings.deadline(), limit);
        stopObserving = application.observe(
                (injector, call, arrival) -> {
                    serverClocks.note(call, application.semantics(call.target()));
                    Planner current = planner;
                    return current == null ? null : current.decide(injector, call, arrival);
                },
                settings.readOnly());
        LogicalClock logical = settings.clock();
        skipping = new SkippingClock(testsHistory.time(), application.activity(), settings, limit);
        clock = logical == null ? skipping : new LogicalSettling.Ticks(logical);
    }

    /** Empties the sandboxes and runs the test's set-up, whose calls belong to no trial. */
    void setUp() {
        leaveTrial();
        skipping.prepare();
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
        return run(plan, plan.secondCaller(), patience, LiveTrial::run);
    }

    /** The same, where {@code script} says who asks when. */
    LiveTrial run(Plan plan, Optional<Rival> secondCaller, Patience patience, Consumer<LiveTrial> script) {
        storeWatch.requireQuiet();
        skipping.prepare();
        application.resetBreakers();
        LiveTrial next = new LiveTrial(plan, this, patience);
        boolean seeded = next.seed(operation, secondCaller);
        return within(next, trial -> {
            if (seeded && application.refusal().isEmpty()) {
                script.accept(trial);
                awaitedCalls.learnFrom(plan, trial.trace());
            }
        });
    }

    /** Watches what the application does when nobody asks. */
    Trace idle(Patience patience) {
        return within(new LiveTrial(Plan.NO_FAULTS, this, patience), LiveTrial::await)
                .trace();
    }

    /** Only listens, for this much real time. */
    void idleFor(Duration time) {
        within(new LiveTrial(Plan.NO_FAULTS, this, Patience.NONE), trial -> Watchdog.pause(time));
    }

    private LiveTrial within(LiveTrial trial, Consumer<LiveTrial> work) {
        planner = trial.planner();
        skipping.begin(trial.planner(), trial::age);
        application.recorder().switchTo(trial.history());
        application.follow(trial.id());
        try {
            work.accept(trial);
            trial.trace().events(TrialEvent.Unclaimed.class).forEach(write -> chores.add(write.statement()));
            if (!datePinned && serverClocks.concern(trial.trace())) {
                datePinned = true;
                application.activity().pinDate();
            }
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
        return awaitsTasks && application.hasWorkLeft(settings.realWait());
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

    Time clock() {
        return clock;
    }

    /** Where the test has a clock of its own, this one skips only the waits within the test's code. */
    SkippingClock skipping() {
        return skipping;
    }

    /** {@code worker} runs the work that a clock of the test's does. */
    Settling settling(LiveTrial trial, Patience patience, Consumer<Runnable> worker) {
        Settling own = new SkippingSettling(this, trial, patience);
        return clock instanceof LogicalSettling.Ticks ticks
                ? new LogicalSettling(ticks, trial::trace, worker, own)
                : own;
    }

    /** Lets time pass between two trials. */
    void pass(Duration time) {
        Instant end = clock.now().plus(time);
        if (clock instanceof LogicalSettling.Ticks ticks) {
            ticks.advance(() -> end);
        } else {
            skipping.sitOut(Times.min(time, settings.realWait()));
            skipping.passTo(end);
        }
    }

    /** Whether the date stays real, as it does once a trial's record meets a database's clock. */
    boolean isDatePinned() {
        return datePinned;
    }

    StoreWatch storeWatch() {
        return storeWatch;
    }

    ServerClocks serverClocks() {
        return serverClocks;
    }

    AwaitedCalls awaitedCalls() {
        return awaitedCalls;
    }

    void noteCallOfAJob() {
        jobsCall = true;
    }

    /** Whether a scheduled job has been seen to call anything. One that doesn't has nothing to race for. */
    boolean haveJobsCalled() {
        return jobsCall;
    }

    void noteNoTimeOut(CallRecord call) {
        withoutTimeOut.add(statementOf(call));
    }

    boolean isKnownToLackATimeOut(CallRecord call) {
        return withoutTimeOut.contains(statementOf(call));
    }

    private String statementOf(CallRecord call) {
        return CallName.statement(
                call.target(), application.semantics(call.target()).name(call));
    }

    /** The statements that were held, and that no time-out ended. */
    List<String> withoutTimeOut() {
        return List.copyOf(withoutTimeOut);
    }

    Watchdog watchdog() {
        return watchdog;
    }

    /** The statements of writes that have no actor and hold no id, and yet come only after the operation. */
    Set<String> followUps() {
        return followUps;
    }

    /** The statements of the writes that nothing has tied to a trial. */
    Set<String> chores() {
        return chores;
    }

    /** For {@link Standstill}. */
    Set<List<String>> knownSilences() {
        return knownSilences;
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
