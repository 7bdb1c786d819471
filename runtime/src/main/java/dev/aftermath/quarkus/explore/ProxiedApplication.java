package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.groupingBy;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Recorder;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.trial.Application;
import dev.aftermath.trial.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the proxies, sandboxes and stores give a trial, wherever the application runs. It takes one exploration at a time. */
public abstract class ProxiedApplication implements Application {

    protected final Targets targets;
    protected final RealWrites realWrites;
    private final Sandboxes sandboxes;
    private final Observation observation;
    private final AtomicBoolean taken = new AtomicBoolean();
    private volatile @Nullable String trialId;

    protected ProxiedApplication(
            Targets targets,
            Sandboxes sandboxes,
            Observation observation,
            AftermathRuntimeConfig config,
            BuildFacts facts) {
        this.targets = targets;
        this.sandboxes = sandboxes;
        this.observation = observation;
        realWrites = new RealWrites(targets, config.realWrites().orElse(List.of()), facts.devServices());
    }

    final <T> T alone(boolean poolsToo, Supplier<T> exploration) {
        if (!taken.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "Another exploration is running in this application, and the two would fault each other's calls."
                            + " Run them one after the other, or give each a JVM of its own.");
        }
        try {
            return around(poolsToo, exploration);
        } finally {
            taken.set(false);
        }
    }

    /** Runs a whole exploration. With {@code poolsToo}, requests for JDBC connections are calls as well. */
    protected abstract <T> T around(boolean poolsToo, Supplier<T> exploration);

    /** Shows a planner the calls at every proxy, reads the stores and refuses real writes, until the result is run. */
    protected final Runnable observeProxies(Planner planner, Predicate<CallRecord> readOnly) {
        realWrites.begin();
        Planner guarded = (injector, call, arrival) -> {
            Decision planned = planner.decide(injector, call, arrival);
            Decision refused = realWrites.refuse(injector, call, arrival, readOnly, trialId);
            return refused != null ? refused : planned;
        };
        List<Runnable> stops = List.of(
                observation.start(),
                targets.onAdded(target -> target.planner(guarded)),
                () -> targets.all().forEach(target -> target.planner(realWrites.afterwards(target.name()))));
        targets.all().forEach(target -> target.planner(guarded));
        return () -> stops.forEach(Runnable::run);
    }

    @Override
    public void follow(@Nullable String trial) {
        trialId = trial;
    }

    /** The trial that is being followed. */
    protected final @Nullable String trialId() {
        return trialId;
    }

    @Override
    public Optional<String> refusal() {
        return realWrites.refusal();
    }

    @Override
    public Recorder recorder() {
        return targets.recorder();
    }

    @Override
    public CallSemantics semantics(String target) {
        return targets.semantics(target);
    }

    @Override
    public Optional<String> whyImpossible(Plan.Inject step) {
        return Stream.of(step.fault().first(), step.fault().retries())
                .filter(fault -> fault != null && !step.fault().exhaustsPool())
                .flatMap(fault -> targets.named(step.call().target()).stream()
                        .flatMap(target -> target.unsupportedReason(fault).stream()))
                .findFirst();
    }

    @Override
    public List<Entry> withInferredEffects(List<Entry> history) {
        return observation.withInferredEffects(history);
    }

    @Override
    public void catchUp() {
        if (!recorder().history().calls().stream()
                .allMatch(call -> call.finished() || call.head().housekeeping())) {
            targets.network().settle();
        }
        observation.catchUp();
    }

    @Override
    public void age(List<RecordChange> records, Duration time) {
        records.stream()
                .collect(groupingBy(RecordChange::target))
                .forEach((name, leases) -> targets.named(name)
                        .forEach(target ->
                                target.proxy().store().observers().forEach(store -> store.age(leases, time))));
    }

    @Override
    public Optional<Boolean> hasLockWaiter(String name) {
        return targets.named(name).stream()
                .flatMap(target -> target.startedProxy().stream())
                .flatMap(proxy -> proxy.store().observers().stream())
                .flatMap(store -> store.hasLockWaiter().stream())
                .reduce(Boolean::logicalOr);
    }

    @Override
    public void emptySandboxes() {
        sandboxes.reset();
    }
}
