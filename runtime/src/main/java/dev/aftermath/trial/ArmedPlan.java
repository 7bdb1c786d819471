package dev.aftermath.trial;

import dev.aftermath.Claim;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.History;
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.TrialIds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A plan at work in one trial. It names each of the trial's calls as it comes, and faults those that the plan has. */
final class ArmedPlan implements Planner {

    // A client that retries for ever has shown that by now.
    private static final int MAX_RETRIES_FAULTED = 1000;

    private final Map<CallName, PlannedFault> planned = new HashMap<>();
    private final boolean hasFaults;
    private final boolean mayHold;
    private final String trialId;
    private final History history;
    private final BackgroundWork background;
    private final Map<List<Object>, Integer> byStatement = new HashMap<>();
    private final Map<List<Object>, Integer> byCommand = new HashMap<>();
    private final Map<List<Object>, ArmedFault> persisting = new HashMap<>();
    private final List<ArmedFault> faults = new ArrayList<>();
    private final OpenCalls openCalls = new OpenCalls();
    private final Turns turns;
    private final Map<Party, Integer> runs = new EnumMap<>(Party.class);
    private final TrialEnvironment environment;
    private Instant lastProgress;
    private int unclaimed;
    private boolean ended;
    private volatile boolean starting;

    ArmedPlan(Plan plan, String trialId, History history, TrialEnvironment environment) {
        this.environment = environment;
        lastProgress = environment.skipping().now();
        plan.injections().forEach(step -> planned.put(step.call(), step.fault()));
        hasFaults = !planned.isEmpty();
        mayHold =
                planned.values().stream().anyMatch(fault -> holds(fault.first().action()));
        turns = new Turns(plan);
        this.trialId = trialId;
        this.history = history;

        background = new BackgroundWork(trialId, environment.followUps(), environment.chores());
    }

    synchronized Actor beginRun(Party party) {
        unclaimed++;
        return Actor.caller(trialId, new RunId(party, runs.merge(party, 1, Integer::sum)));
    }

    synchronized void claim(RunId run, Claim claim, int status) {
        lastProgress = environment.skipping().now();
        if (--unclaimed == 0) {
            persisting.clear();
        }
        history.append(new TrialEvent.Claimed(run, claim, status));
    }

    /** Runs the application's start. Its calls take no fault, since a start that fails is only made again. */
    void restart(Runnable start) {
        synchronized (this) {
            background.includeRecovery();
            starting = true;
        }
        try {
            start.run();
        } finally {
            starting = false;
        }
    }

    @Override
    public synchronized @Nullable Decision decide(Injector injector, CallRecord call, Arrival arrival) {
        CallSemantics semantics = environment.application().semantics(call.target());
        CallSemantics.Role role = semantics.role(call);
        if (role == CallSemantics.Role.HOUSEKEEPING || !history.equals(call.history())) {
            return null;
        }
        boolean write = role == CallSemantics.Role.WRITE
                && !environment.settings().readOnly().test(call);
        String operation = semantics.name(call);
        Actor sender = environment.application().actorAt(arrival.clientPort());
        Actor actor = sender != null && sender.trialId().equals(trialId) ? sender : null;
        boolean byJob = sender != null && sender.trialId().equals(Actor.JOB.trialId());
        boolean own = actor != null
                || background.includes(call, CallName.statement(call.target(), operation), write, byJob, arrival);
        if (sender == null && write && !starting) {
            environment.storeWatch().noteWriteWithoutActor(own);
        } else if (byJob && write && !own && arrival.mention(call, trialId) == TrialIds.Mention.ONLY_OTHERS) {
            environment.storeWatch().noteLateWriteOfAJob();
        }
        if (byJob) {
            environment.noteCallOfAJob();
        }
        if (actor != null || byJob) {
            openCalls.add(call, arrival);
            lastProgress = environment.skipping().now();
        }
        if (!own) {
            return null;
        }
        CallName name = name(call, operation, actor == null ? RunId.BACKGROUND : actor.run());
        openCalls.add(call, arrival);
        turns.admit(call, name);
        long request =
                actor != null ? actor.request() : byJob ? Actor.JOB.request() : starting ? Actor.START_UP.request() : 0;
        boolean faultable = !ended && !starting;
        history.append(new TrialEvent.Named(call, name, semantics, write, request, faultable));
        ArmedFault fault = faultable
                ? pick(injector, name, () -> List.of(name.run(), call.target(), semantics.retryKey(call)))
                : null;
        if (fault == null) {
            return null;
        }
        Action action = fault.fault().action();
        if (holds(action)) {
            openCalls.hold(call, fault);
        }
        return new Decision(fault, action);
    }

    /** Whether one of its faults keeps a call waiting. */
    boolean mayHold() {
        return mayHold;
    }

    private static boolean holds(Action action) {
        return action == Action.Interruption.HANGS || action == Action.Delivery.HOLDS;
    }

    boolean hasFaults() {
        return hasFaults;
    }

    String trialId() {
        return trialId;
    }

    OpenCalls openCalls() {
        return openCalls;
    }

    Turns turns() {
        return turns;
    }

    /** Whether one of the trial's calls is unfinished, and no fault holds it. */
    boolean awaitsAnAnswer() {
        return history.events(TrialEvent.Named.class).stream()
                .map(TrialEvent.Named::call)
                .anyMatch(call -> !call.finished() && !openCalls.isHeld(call));
    }

    /** Lets go of the calls that faults hold. */
    void endHolds() {
        openCalls.calls().stream().filter(openCalls::isHeld).forEach(openCalls::release);
    }

    /** When an actor last began a call, or the caller made a claim. */
    synchronized Instant lastProgress() {
        return lastProgress;
    }

    void timesOut(CallRecord call) {
        history.append(new TrialEvent.TimedOut(call));
    }

    /** No time-out that the clock can skip to will end this held call. A test that chose the fault waits for its own. */
    synchronized void outwaits(CallRecord call, boolean metNone) {
        if (environment.settings().releasesHeldCalls()) {
            if (metNone && wouldBeNamedForNoTimeOut(call)) {
                environment.noteNoTimeOut(call);
            }
            openCalls.release(call);
        }
    }

    boolean wouldBeNamedForNoTimeOut(CallRecord call) {
        return environment.settings().releasesHeldCalls()
                && !environment.isKnownToLackATimeOut(call)
                && history.events(TrialEvent.Named.class).stream()
                        .anyMatch(named -> named.call().equals(call) && wouldShowItsTimeOut(named));
    }

    /** Only an actor's timers are known. Once a caller has had its answer, its call may have been cancelled instead. */
    private boolean wouldShowItsTimeOut(TrialEvent.Named call) {
        return call.name().inBackground()
                ? call.request() == Actor.JOB.request()
                : history.events(TrialEvent.Claimed.class).stream()
                        .noneMatch(claimed -> claimed.run().equals(call.name().run()));
    }

    /** A plan that was written down may also count the calls of a command, whatever their table or actor: {@code INSERT #2}. */
    private CallName name(CallRecord call, String operation, RunId itsRun) {
        CallName name = next(byStatement, call.target(), operation, itsRun);
        if (!environment.settings().replaying()) {
            return name;
        }
        CallName command =
                next(byCommand, call.target(), call.operation(), RunId.ofCaller(runs.getOrDefault(Party.CALLER, 1)));
        boolean differs = name.inBackground() || !operation.equals(call.operation());
        return differs && planned.containsKey(command) && !planned.containsKey(name) ? command : name;
    }

    private static CallName next(Map<List<Object>, Integer> counts, String target, String operation, RunId run) {
        return new CallName(target, operation, run, counts.merge(List.of(target, operation, run), 1, Integer::sum));
    }

    private @Nullable ArmedFault pick(Injector injector, CallName name, Supplier<List<Object>> request) {
        PlannedFault fault = planned.remove(name);
        if (fault == null) {
            ArmedFault again = persisting.isEmpty() ? null : persisting.get(request.get());
            return again != null && again.strikes() < MAX_RETRIES_FAULTED ? again : null;
        }
        if (fault.retries() != null && unclaimed > 0) {
            persisting.put(request.get(), reserve(injector, fault.retries()));
        }
        return reserve(injector, fault.first());
    }

    private ArmedFault reserve(Injector injector, Fault fault) {
        ArmedFault reserved = injector.reserve(fault, new PlannedFault(fault, null).toString());
        faults.add(reserved);
        return reserved;
    }

    /** Spares all calls from now on, and lets held ones land, one after the other in the order that they were sent. */
    synchronized CompletableFuture<Void> endFaults() {
        ended = true;
        turns.open();
        List<ArmedFault> ending = List.copyOf(faults);
        faults.clear();
        CompletableFuture<Void> landed = CompletableFuture.completedFuture(null);
        for (ArmedFault fault : ending) {
            landed = landed.thenCompose(previous -> fault.end());
        }
        return landed;
    }
}
