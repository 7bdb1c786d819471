package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Explorer;
import dev.aftermath.Trial;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Actor;
import dev.aftermath.history.History;
import dev.aftermath.history.Time;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.probe.Probe;
import dev.aftermath.redact.TrialIds;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One trial, with a history and an id of its own, from when its plan is armed until it has settled. */
final class LiveTrial implements Trial {

    // A caller that never heard the answer asks again this soon, even if work is still to come.
    private static final Duration UNTIL_A_REPEAT = Duration.ofMinutes(1);
    // A caller's pauses are real for the sake of libraries that reconnect. For leases and breakers they count this many
    // times over.
    private static final int PAUSE_FACTOR = 100;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);

    private final String id = TrialIds.of(ThreadLocalRandom.current().nextLong());
    private final Plan plan;
    private final TrialEnvironment environment;
    private final Application application;
    private final Time clock;
    private final Settling settling;
    private final Patience patience;
    private final History history;
    private final ArmedPlan armed;
    private volatile @Nullable Claim settledClaim;
    private Actor caller = Actor.caller(id, 0);
    private Trace latest = Trace.of(id, List.of());
    private long entriesRead;

    LiveTrial(Plan plan, TrialEnvironment environment, Patience patience) {
        this.plan = plan;
        this.environment = environment;
        this.patience = patience;
        application = environment.application();
        clock = environment.clock();
        history = History.whole(clock);
        armed = new ArmedPlan(plan, id, history, environment);
        settling = environment.settling(armed, patience, this::trace, work -> {
            guarded("The background work", caller, work::run);
            application.catchUp();
        });
    }

    History history() {
        return history;
    }

    ArmedPlan planner() {
        return armed;
    }

    /** Makes the records that the test wants for this id, and tells whether that worked. */
    boolean seed() {
        return environment.settings().seeds().stream()
                .allMatch(seed -> guarded("given(...)", null, () -> seed.accept(this)));
    }

    /** Calls the operation as a caller would, and returns when all that followed has settled. */
    void run(Explorer.Operation operation) {
        Optional<Claim> claim = ask(operation);
        int retries = environment.settings().callerRetries();
        boolean repeats = plan.repeats();
        while (claim.isPresent() && application.refusal().isEmpty()) {
            if (claim.get() == Claim.UNKNOWN && retries-- > 0) {
                claim = askAgain(operation);
            } else if (repeats && trace().accepted()) {
                repeats = false;
                await(Times.min(UNTIL_A_REPEAT, environment.settings().settleWithin()));
                history.append(new TrialEvent.Unheard());
                claim = askAgain(operation);
            } else {
                break;
            }
        }
        boolean insists = claim.equals(Optional.of(Claim.UNKNOWN))
                && environment.settings().callerRetries() > 0;
        if (claim.isPresent() && !insists) {
            await();
        }
        long before = history.appended();
        endFaults();
        if (insists && plan.size() > 0) {
            insist(operation);
        }
        if (history.appended() > before || claim.isEmpty() || insists) {
            await();
        }
        application.catchUp();
        expireLeases();
    }

    /** Runs the operation once. There is no claim where it broke. */
    private Optional<Claim> ask(Explorer.Operation operation) {
        caller = armed.beginRun();
        AtomicReference<Claim> told = new AtomicReference<>();
        AtomicInteger status = new AtomicInteger();
        boolean returned = guarded("The operation", caller, () -> {
            Probe.CLAIM_STATUS
                    .heardDuring(
                            () -> told.set(requireNonNull(operation.run(this), "It returned null instead of a Claim")))
                    .map(Integer.class::cast)
                    .filter(heard -> Claim.ofStatus(heard) == told.get())
                    .ifPresent(status::set);
        });
        if (!returned) {
            return Optional.empty();
        }
        Claim claim = requireNonNull(told.get());
        if (armed.awaitsAnAnswer()) {
            // A client can have its reply a moment before the proxy notes that the call has ended.
            application.catchUp();
        }
        armed.claim(claim, status.get());
        return Optional.of(claim);
    }

    private Optional<Claim> askAgain(Explorer.Operation operation) {
        expireLeases();
        return ask(operation);
    }

    /** A real caller comes back later, when a lock that nobody gave back has run out. */
    private void expireLeases() {
        if (plan.size() > 0
                && !history.events(RecordChange.class).stream()
                        .allMatch(change -> change.origin().is(Origin.Trait.REMOTE))) {
            application.age(patience.leasesHeldIn(trace()), ChronoUnit.MILLENNIA.getDuration());
        }
    }

    /** The clock has jumped, and times to live shrink with it. In a fault-free run they stay, for the test's checks. */
    void age(Duration time) {
        if (plan.size() > 0) {
            application.age(
                    trace().events(RecordChange.class).stream()
                            .filter(change -> change.origin().is(Origin.Trait.EXPIRING))
                            .toList(),
                    time);
        }
    }

    /** With the faults ended, asks with growing pauses until the answer is definite. */
    private void insist(Explorer.Operation operation) {
        Instant start = clock.now();
        Duration pause = FIRST_PAUSE;
        boolean lastPause = false;
        for (int times = 1; application.refusal().isEmpty(); times++) {
            application.resetBreakers();
            if (!askAgain(operation).equals(Optional.of(Claim.UNKNOWN))) {
                return;
            }
            Duration allowed = patience.forAnAnswer();
            Duration inRealTime = Times.min(allowed, environment.settings().realWait());
            Instant calm = allowed.isZero() ? start : Settling.calmSince(trace(), start);
            Duration left = inRealTime.minus(settling.realTimeSince(calm));
            Duration ownLeft = Times.max(Duration.ZERO, Duration.between(clock.now(), calm.plus(allowed)));
            if (times > 1
                    && (lastPause
                            || pause.compareTo(Duration.between(start, calm)
                                            .plus(inRealTime)
                                            .multipliedBy(4))
                                    > 0)) {
                history.append(new TrialEvent.Unresolved(times));
                return;
            }
            lastPause = left.compareTo(pause) <= 0;
            settling.pause(
                    Times.max(Duration.ZERO, Times.min(pause, left)),
                    lastPause ? ownLeft : Times.min(pause.multipliedBy(PAUSE_FACTOR), ownLeft));
            pause = pause.multipliedBy(4);
        }
    }

    private boolean guarded(String subject, @Nullable Actor actor, Watchdog.Task task) {
        return environment
                .watchdog()
                .run(
                        subject,
                        application.asActor(actor, task),
                        actor == null ? () -> SkippingSettling.LULL : settling::meanwhile)
                .map(history::append)
                .isEmpty();
    }

    /** Ends the faults of a trial that was cut short. */
    void abandon() {
        armed.endFaults();
    }

    /** Lets held requests land. */
    private void endFaults() {
        CompletableFuture<Void> landed = armed.endFaults();
        if (!landed.isDone()) {
            guarded("A late delivery", null, landed::get);
            application.catchUp();
        }
        environment.watchdog().awaitOverdue();
    }

    /** Waits for the application's own work. */
    void await() {
        await(environment.settings().settleWithin());
    }

    private void await(Duration atMost) {
        settling.await(atMost);
        patience.settled(trace());
        if (plan.size() == 0) {
            environment.ignoreEndlessWork();
        }
    }

    /** Runs the test's own checks, which see the last claim as it is meant. */
    void check(Optional<Claim> claim) {
        settledClaim = claim.orElse(null);
        if (claim.isPresent()) {
            environment
                    .settings()
                    .checks()
                    .forEach(check -> guarded(
                            "The check '" + check.name() + "'",
                            null,
                            () -> check.check().accept(this)));
        }
    }

    synchronized Trace trace() {
        long appended = history.appended();
        if (appended != entriesRead) {
            entriesRead = appended;
            latest = Trace.of(id, application.withInferredEffects(history.entries()));
        }
        return latest;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Claim claim() {
        return whenSettled("claim");
    }

    @Override
    public List<Effect> effects() {
        whenSettled("effects");
        return List.copyOf(trace().events(RecordChange.class));
    }

    private Claim whenSettled(String method) {
        Claim claim = settledClaim;
        if (claim == null) {
            throw new IllegalStateException(
                    "trial." + method + "() has no answer until the trial has settled. Ask in explorer.check(...).");
        }
        return claim;
    }
}
