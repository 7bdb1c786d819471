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
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.TrialIds;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One trial, with a history and an id of its own, from when its plan is armed until it has settled. */
final class LiveTrial implements Trial {

    // A caller that never heard the answer asks again this soon, even if work is still to come.
    private static final Duration UNTIL_A_REPEAT = Duration.ofMinutes(1);
    private static final Duration UNTIL_A_WEBHOOK = Duration.ofSeconds(1);

    private final String id = TrialIds.of(ThreadLocalRandom.current().nextLong());
    private final Plan plan;
    private final TrialEnvironment environment;
    private final Application application;
    private final Settling settling;
    private final Patience patience;
    private final History history;
    private final ArmedPlan armed;
    private final Webhooks webhooks;
    private final Switches switches;
    private final Map<Party, Caller> callers = new EnumMap<>(Party.class);
    private final List<PendingRun> runs = new ArrayList<>();
    private volatile @Nullable Claim settledClaim;
    private Trace latest = Trace.of(id, List.of());
    private long entriesRead;

    LiveTrial(Plan plan, TrialEnvironment environment, Patience patience) {
        this.plan = plan;
        this.environment = environment;
        this.patience = patience;
        application = environment.application();
        history = History.whole(environment.clock());
        armed = new ArmedPlan(plan, id, history, environment);
        webhooks = new Webhooks(this, plan.has(Plan.AfterClaim.REORDERS));
        switches = new Switches(this, webhooks);
        settling = environment.settling(this, patience, work -> {
            guarded(
                    "The background work",
                    Actor.caller(
                            id, trace().claimed().map(TrialEvent.Claimed::run).orElse(RunId.ofCaller(1))),
                    work::run);
            application.catchUp();
        });
    }

    TrialEnvironment environment() {
        return environment;
    }

    History history() {
        return history;
    }

    ArmedPlan planner() {
        return armed;
    }

    Settling settling() {
        return settling;
    }

    /** Sets the callers up, with the records that the test wants for their ids. Tells whether that worked. */
    boolean seed(Explorer.Operation operation, Optional<Rival> rival) {
        callers.put(Party.CALLER, new Caller(this, Party.CALLER, "The operation", () -> operation.run(this)));
        List<Trial> views = new ArrayList<>(List.of(this));
        rival.ifPresent(second -> {
            Trial view = second.equals(Rival.FRESH_ID) ? new OtherId(TrialIds.rivalOf(id), this) : this;
            Explorer.Operation other = environment.settings().alongside().getOrDefault(second, operation);
            String subject = second.name().isEmpty() ? "The operation" : "The operation '" + second.name() + "'";
            callers.put(Party.SECOND_CALLER, new Caller(this, Party.SECOND_CALLER, subject, () -> other.run(view)));
            views.add(view);
        });
        return views.stream()
                .distinct()
                .allMatch(view -> environment.settings().seeds().stream()
                        .allMatch(seed -> guarded("given(...)", null, () -> seed.accept(view))));
    }

    /** The trial as a caller with an id of its own sees it. */
    private record OtherId(String id, Trial trial) implements Trial {

        @Override
        public Claim claim() {
            return trial.claim();
        }

        @Override
        public List<Effect> effects() {
            return trial.effects();
        }
    }

    Caller caller(Party party) {
        return requireNonNull(callers.get(party));
    }

    /** Calls the operation as a caller would, and returns when all that followed has settled. */
    void run() {
        if (plan.crashes() || plan.has(Plan.AfterClaim.REDELIVERS)) {
            application.consumers().expectRedelivery();
        }
        boolean secondLeads = plan.race()
                .filter(race -> race.call().run().party() == Party.SECOND_CALLER)
                .isPresent();
        caller(secondLeads ? Party.SECOND_CALLER : Party.CALLER).ask();
        if (isDeadlocked()) {
            return;
        }
        callers.values().forEach(Caller::retry);
        afterClaim();
        while (!isInterrupted() && !isDeadlocked()) {
            await();
            if (callers.values().stream().noneMatch(Caller::wouldRetry)) {
                break;
            }
            callers.values().forEach(Caller::retry);
        }
        if (!isDeadlocked()) {
            finish();
        }
    }

    private void afterClaim() {
        if (plan.has(Plan.AfterClaim.CRASHES) && trace().accepted()) {
            switches.crash(Plan.AfterClaim.CRASHES, "the application dies");
        }
        if (plan.has(Plan.AfterClaim.REDELIVERS) && trace().accepted()) {
            await();
            redeliver();
        }
        if (plan.has(Plan.AfterClaim.REPEATS)
                && trace().accepted()
                && application.refusal().isEmpty()) {
            await(Times.min(UNTIL_A_REPEAT, environment.settings().settleWithin()));
            note(Plan.AfterClaim.REPEATS, "the caller never hears that, and asks again");
            caller(Party.CALLER).askAgain();
            caller(Party.CALLER).retry();
        }
    }

    private void redeliver() {
        boolean consumed = application.consumers().haveRecords();
        if (webhooks.repeat() || consumed) {
            note(Plan.AfterClaim.REDELIVERS, (consumed ? "what was consumed" : "each webhook") + " comes again");
            application.consumers().redeliver();
        }
    }

    /** Whether a caller has broken, or has used up its retries and will insist once the faults have ended. */
    private boolean isInterrupted() {
        return callers.values().stream().anyMatch(caller -> caller.hasBroken() || (insists() && caller.isUnsure()));
    }

    /** Where two callers meet no fault, one of them may well get an error each time that it asks. */
    private boolean insists() {
        return environment.settings().callerRetries() > 0 && plan.size() > (callers.size() > 1 ? 1 : 0);
    }

    private boolean isDeadlocked() {
        return !trace().events(TrialEvent.Deadlocked.class).isEmpty();
    }

    private void finish() {
        boolean unsettled = isInterrupted();
        long before = history.appended();
        endFaults();
        for (Caller caller : callers.values()) {
            int inVain = insists() ? caller.insist(patience.forAnAnswer()) : 0;
            if (inVain > 0 && callers.size() == 1) {
                history.append(new TrialEvent.Unresolved(inVain));
            }
        }
        if (history.appended() > before || unsettled) {
            await();
        }
        application.catchUp();
        expireLeases();
    }

    /** Lets the callers ask one by one. Each waits until the work of the one before is done, unless {@code atOnce}. */
    void runInOrder(List<Party> order, boolean atOnce) {
        for (Party party : order) {
            caller(party).ask();
            caller(party).retry();
            if (!atOnce) {
                await();
            }
        }
        if (atOnce) {
            await();
        }
        application.catchUp();
    }

    /** Runs the operation to its end, and then has the application die and start again with nothing to do. Twice shows what each start makes anew. */
    void runAndRestart() {
        run();
        for (int times = 0; times < 2; times++) {
            switches.crash(Plan.AfterClaim.CRASHES, "the application dies");
        }
        await();
        application.catchUp();
    }

    PendingRun start(Party party, String subject, Callable<Claim> code) {
        PendingRun run = new PendingRun(this, party, subject, code);
        runs.add(run);
        return run;
    }

    List<PendingRun> pendingRuns() {
        return runs.stream().filter(run -> !run.hasEnded()).toList();
    }

    /** Comes again and again while the test's code runs, and tells when to come next. */
    Duration meanwhile() {
        takeDueStep();
        return settling.meanwhile();
    }

    /** Takes the plan's race or crash, if its call has come, and tells whether it had. */
    boolean takeDueStep() {
        return switches.takeIfReached();
    }

    /** Whether the application's work can't be complete before the trial has sent a webhook. */
    boolean owesAWebhook() {
        return webhooks.areDue();
    }

    void note(Plan.Step step, String story) {
        history.append(new TrialEvent.Taken(step.action(), story));
    }

    /** A real caller comes back later, when a lock that nobody gave back has run out. */
    void expireLeases() {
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

    boolean guarded(String subject, @Nullable Actor actor, Watchdog.Task task) {
        Watchdog.Running running = environment.watchdog().start(subject, application.asActor(actor, task));
        running.await(() -> false, actor == null ? () -> SkippingSettling.LULL : this::meanwhile);
        return running.outcome().map(history::append).isEmpty();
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

    /** Waits for the application's own work, and sends the webhooks that it causes. */
    void await() {
        await(environment.settings().settleWithin());
    }

    private void await(Duration atMost) {
        do {
            settling.await(webhooks.areDue() ? Times.min(UNTIL_A_WEBHOOK, atMost) : atMost);
        } while (!isDeadlocked() && application.refusal().isEmpty() && webhooks.deliver());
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
