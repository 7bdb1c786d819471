package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Recorder;
import dev.aftermath.probe.JdkHooks;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.overload.PoolCalls;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.trial.Activity;
import dev.aftermath.trial.Application;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.Watchdog;
import dev.aftermath.wire.Network;
import io.netty.channel.EventLoopGroup;
import io.quarkus.arc.Arc;
import io.quarkus.arc.InjectableContext.ContextState;
import io.quarkus.arc.ManagedContext;
import io.vertx.core.Vertx;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The application in this JVM. It takes one exploration at a time. */
@Singleton
public class QuarkusApplication implements Application {

    private final Targets targets;
    private final Cleanups cleanups;
    private final Sandboxes sandboxes;
    private final Overloads overloads;
    private final Observation observation;
    private final RealWrites realWrites;
    private final ApplicationCode code;
    private final UnseenTraffic unseen;
    private final Instance<Vertx> vertx;
    private final AtomicBoolean taken = new AtomicBoolean();
    private volatile @Nullable PoolCalls pools;
    private volatile @Nullable ActorTracker actors;
    private volatile @Nullable QuarkusActivity activity;
    private volatile @Nullable String trialId;
    private @Nullable JdkHooks hooks;
    private @Nullable ContextState testsRequest;

    QuarkusApplication(
            Targets targets,
            Cleanups cleanups,
            Sandboxes sandboxes,
            Overloads overloads,
            Observation observation,
            AftermathRuntimeConfig config,
            BuildFacts facts,
            BeanManager beans,
            Instance<Vertx> vertx) {
        this.vertx = vertx;
        this.targets = targets;
        this.cleanups = cleanups;
        this.sandboxes = sandboxes;
        this.overloads = overloads;
        this.observation = observation;
        realWrites = new RealWrites(targets, config.realWrites().orElse(List.of()), facts.devServices());
        code = new ApplicationCode(beans, Thread.currentThread().getContextClassLoader());
        unseen = new UnseenTraffic(targets, code, realWrites);
    }

    /** With {@code poolsToo}, requests for JDBC connections are calls as well. */
    <T> T alone(boolean poolsToo, Supplier<T> exploration) {
        if (!taken.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "Another exploration is running in this application, and the two would fault each other's calls."
                            + " Run them one after the other, or give each a JVM of its own.");
        }
        try (PoolCalls watched = poolsToo ? overloads.poolCalls() : null) {
            pools = watched;
            return exploration.get();
        } finally {
            pools = null;
            taken.set(false);
        }
    }

    @Override
    public Runnable observe(Planner planner, Predicate<CallRecord> readOnly) {
        if (hooks == null) {
            hooks = new JdkHooks(ActorHooks.all());
        }
        testsRequest = Arc.container().requestContext().getStateIfActive();
        realWrites.begin();
        ActorTracker tracker = new ActorTracker(code, targets::isApplicationPort, unseen);
        actors = tracker;
        EventLoopGroup proxies = targets.network().loops();
        QuarkusActivity watched = new QuarkusActivity(
                tracker,
                vertx.isResolvable()
                        ? List.of(Network.loopsOf(vertx.get()), proxies, Network.loopsOf(vertx.get()))
                        : List.of(proxies));
        activity = watched;
        Planner guarded = (injector, call, arrival) -> {
            Decision planned = planner.decide(injector, call, arrival);
            Decision refused = realWrites.refuse(injector, call, arrival, readOnly, trialId);
            return refused != null ? refused : planned;
        };
        Map<Object, String> lenders = overloads.lenders();
        List<Runnable> stops = List.of(
                observation.start(),
                targets.onAdded(target -> target.planner(guarded)),
                Probe.JDBC_POOL.listen((pool, healthCheck) ->
                        unseen.borrows(lenders.getOrDefault(pool, "").replaceFirst(":pool$", ":jdbc"))),
                Probe.JDBC_STATEMENT.listen((sql, none) -> unseen.runs(sql.toString(), tracker.current())),
                watched::close,
                tracker::close,
                () -> targets.all().forEach(target -> target.planner(realWrites.afterwards(target.name()))));
        targets.all().forEach(target -> target.planner(guarded));
        Optional.ofNullable(pools).ifPresent(calls -> calls.injectors().forEach(injector -> injector.planner(planner)));
        return () -> stops.forEach(Runnable::run);
    }

    @PreDestroy
    void close() {

        if (hooks != null) {
            hooks.close();
        }
    }

    @Override
    public Optional<String> refusal() {
        return realWrites.refusal();
    }

    @Override
    public void follow(@Nullable String trial) {
        trialId = trial;
        unseen.follow(trial);
        requireNonNull(actors).forgetTasks();
    }

    @Override
    public Watchdog.Task asActor(@Nullable Actor actor, Watchdog.Task task) {
        ContextState request = testsRequest;
        ActorTracker tracker = requireNonNull(actors);
        return () -> {
            ManagedContext requests = Arc.container().requestContext();
            if (request != null) {
                requests.activate(request);
            }
            try {
                tracker.runAs(actor, task);
            } finally {
                requests.deactivate();
            }
        };
    }

    @Override
    public @Nullable Actor actorAt(int clientPort) {
        return requireNonNull(actors).at(clientPort);
    }

    @Override
    public boolean hasWorkLeft(Duration within) {
        return requireNonNull(actors).work().isLeft(requireNonNull(trialId), within);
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
    public Activity activity() {
        return requireNonNull(activity);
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
    public void emptySandboxes() {
        sandboxes.reset();
    }

    @Override
    public void resetBreakers() {
        cleanups.resetBreakers();
    }

    @Override
    public void flushPools() {
        cleanups.flushPools();
    }
}
