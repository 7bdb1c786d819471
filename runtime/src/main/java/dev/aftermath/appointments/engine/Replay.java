package dev.aftermath.appointments.engine;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.Barrier;
import dev.aftermath.appointments.RetryPolicy;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.appointments.Token;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.WorkerCrash;
import dev.aftermath.appointments.rules.Evidence;
import dev.aftermath.appointments.rules.RetryRules;
import dev.aftermath.appointments.rules.Violations;
import dev.aftermath.appointments.services.Ledger;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Selector;
import dev.aftermath.fault.SyntheticReply;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of one scenario, on either engine. */
public final class Replay {
    private static final CompletableFuture<Void> AT_ONCE = CompletableFuture.completedFuture(null);

    private final Scenario scenario;
    private final Worker worker;
    private final ReplayEnvironment environment;
    private final Schedule schedule;
    private final LogicalTime time = new LogicalTime();
    private final History history = History.whole(time);
    private final Ledger ledger;
    private final Driver driver;
    private final List<ArmedFault> faults = new ArrayList<>();
    private final Set<ArmedFault> crashes = new HashSet<>();

    public Replay(Scenario scenario, Worker worker, ReplayEnvironment environment) {
        this.scenario = scenario;
        this.worker = worker;
        this.environment = environment;
        schedule = new Schedule(scenario.schedule());
        ledger = environment.sandboxes().newLedger();
        driver = new Driver(scenario, worker, schedule, history, environment.sandboxes(), this::afterStep);
    }

    public boolean crashed() {
        return driver.crashed();
    }

    /** An engine calls this around each call of the worker's, since a dead worker neither sends nor hears. */
    public void dieIfCrashed() {
        if (crashed()) {
            throw new WorkerCrash();
        }
    }

    /** Runs to the horizon. It may be called once. */
    public Run run() {
        Sandboxes sandboxes = environment.sandboxes();
        sandboxes.reset(scenario.initial());
        Map<Service, ServiceState> initial = sandboxes.states(sandboxes.newLedger());
        List<WorkClaim> claims = runToHorizon().stream()
                .sorted(Comparator.comparing(WorkClaim::leadId))
                .toList();
        ledger.read(history.entries());
        Evidence evidence = new Evidence(scenario, initial, ledger, claims);
        return new Run(
                scenario,
                worker.name(),
                environment.engine(),
                faults.stream()
                        .filter(fault -> fault.strikes() == 0)
                        .map(ArmedFault::label)
                        .toList(),
                schedule.unfired(),
                new RetryPolicy(new RetryRules().check(evidence).violations()),
                initial,
                sandboxes.states(ledger),
                claims,
                ledger.timeline(),
                new Violations().check(evidence).violations());
    }

    /** Puts the history, the faults and the gates in place for as long as the worker runs. */
    private List<WorkClaim> runToHorizon() {
        History outer = environment.recorder().switchTo(history);
        try (BarrierExecutor barriers = new BarrierExecutor(environment.inContext())) {
            scenario.faults().forEach(this::arm);
            for (Service service : Service.values()) {
                environment
                        .injectors()
                        .apply(service)
                        .gate((call, decision) -> beforeReply(service, call, decision, barriers));
            }
            for (long tick = 0; tick <= scenario.horizon(); tick = driver.runTick(barriers)) {
                time.set(tick);
            }
            time.set(scenario.horizon());
            return driver.claims();
        } finally {
            Stream.of(Service.values())
                    .forEach(service -> environment.injectors().apply(service).gate(null));
            faults.forEach(fault -> fault.end().join());
            environment.recorder().switchTo(outer);
        }
    }

    /** Calls that stayed in the history until the horizon would make the collector's work grow faster than the run. */
    private void afterStep() {
        if (environment.synchronous()) {
            ledger.read(history.takeIfQuiet());
        }
    }

    private void arm(ScenarioFault fault) {
        ArmedFault armed = environment.injectors().apply(fault.service()).arm(ordinary(fault), fault.id());
        faults.add(armed);
        if (fault.mode() == ScenarioFault.Mode.CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT) {
            crashes.add(armed);
        }
    }

    /** A crash is a lost reply whose strike makes the replay kill the worker. */
    private static Fault ordinary(ScenarioFault fault) {
        Selector writes = Selector.ALL
                .writes()
                .field("lead_id", fault.leadId())
                .field("version", Integer.toString(fault.version()))
                .through(Objects.requireNonNullElse(fault.through(), Long.MAX_VALUE));
        Action action = switch (fault.mode()) {
            case TIMEOUT_AFTER_COMMIT, CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT -> Action.Delivery.LOSES_REPLY;
            case RATE_LIMIT_BEFORE_COMMIT -> new Action.RateLimits(requireNonNull(fault.retryAfter()));
            case UNAVAILABLE_BEFORE_COMMIT ->
                new Action.RespondsWith(
                        new SyntheticReply(503).withHeader("Retry-After", String.valueOf(fault.retryAfter())), false);
        };
        return new Fault(
                fault.occurrence() == null
                        ? writes
                        : writes.after(fault.occurrence() - 1).first(1),
                action);
    }

    private CompletionStage<?> beforeReply(
            Service service, CallRecord call, @Nullable Decision decision, BarrierExecutor barriers) {
        List<Token> tokens = call.head().write() && schedule.awaitsBarriers()
                ? point(call, decision)
                        .map(point -> schedule.takeAfter(Barrier.at(point, service, Ledger.revision(call))))
                        .orElse(List.of())
                : List.of();
        Runnable crash = decision != null && crashes.contains(decision.fault())
                ? () -> driver.crash(decision.fault().label())
                : null;
        if (tokens.isEmpty() && crash == null) {
            return AT_ONCE;
        }
        return barriers.play(() -> driver.fire(tokens), Objects.requireNonNullElse(crash, () -> {}));
    }

    private static Optional<Barrier.Point> point(CallRecord call, @Nullable Decision decision) {
        if (decision != null && decision.action() instanceof Action.RespondsWith responds && !responds.commits()) {
            return Optional.of(
                    responds.reply().status() == 429 ? Barrier.Point.RATE_LIMITED : Barrier.Point.UNAVAILABLE);
        }
        return Ledger.outcome(call) == ServiceState.Attempt.Outcome.COMMITTED
                ? Optional.of(Barrier.Point.EFFECT_COMMITTED)
                : Optional.empty();
    }
}
