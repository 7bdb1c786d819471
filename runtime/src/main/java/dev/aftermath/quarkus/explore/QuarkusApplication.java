package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Party;
import dev.aftermath.probe.JdkHooks;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.overload.PoolCalls;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Redeliveries;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.trial.Activity;
import dev.aftermath.trial.Consumers;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The application in this JVM. */
@Singleton
public class QuarkusApplication extends ProxiedApplication {

    private final Cleanups cleanups;
    private final Overloads overloads;
    private final ApplicationCode code;
    private final UnseenTraffic unseen;
    private final Instance<Vertx> vertx;
    private final ApplicationBeans ownBeans;
    private final Redeliveries consumers;
    private @Nullable SimulatedCrashes crashes;
    private volatile @Nullable PoolCalls pools;
    private volatile @Nullable ActorTracker actors;
    private volatile @Nullable QuarkusActivity activity;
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
            Instance<Redeliveries> brokers,
            Instance<Vertx> vertx) {
        super(targets, sandboxes, observation, config, facts);
        this.vertx = vertx;
        this.cleanups = cleanups;
        this.overloads = overloads;
        code = new ApplicationCode(beans, Thread.currentThread().getContextClassLoader(), facts.mainClasses());
        ownBeans = new ApplicationBeans(code);
        consumers = brokers.isResolvable() ? brokers.get() : Redeliveries.NONE;
        unseen = new UnseenTraffic(targets, code, realWrites);
    }

    @Override
    protected <T> T around(boolean poolsToo, Supplier<T> exploration) {
        try (PoolCalls watched = poolsToo ? overloads.poolCalls() : null) {
            pools = watched;
            return exploration.get();
        } finally {
            pools = null;
        }
    }

    @Override
    public Runnable observe(Planner planner, Predicate<CallRecord> readOnly) {
        if (hooks == null) {
            hooks = new JdkHooks(ActorHooks.all());
        }
        testsRequest = Arc.container().requestContext().getStateIfActive();
        ActorTracker tracker = new ActorTracker(code, targets::isApplicationPort, unseen);
        actors = tracker;
        QuarkusActivity watched = new QuarkusActivity(tracker, drains());
        activity = watched;
        crashes = new SimulatedCrashes(targets, cleanups, code, tracker, ownBeans, consumers);
        Map<Object, String> lenders = overloads.lenders();
        List<Runnable> stops = List.of(
                observeProxies(crashes.guarding(planner), readOnly),
                Probe.JDBC_POOL.listen((pool, healthCheck) ->
                        unseen.borrows(lenders.getOrDefault(pool, "").replaceFirst(":pool$", ":jdbc"))),
                Probe.JDBC_STATEMENT.listen((sql, none) -> unseen.runs(sql.toString(), tracker.current())),
                targets.network().knowStrangers(tracker::isStranger),
                watched::close,
                tracker::close);
        Optional.ofNullable(pools).ifPresent(calls -> calls.injectors().forEach(injector -> injector.planner(planner)));
        return () -> stops.forEach(Runnable::run);
    }

    private List<Supplier<CompletableFuture<Void>>> drains() {
        Supplier<CompletableFuture<Void>> proxies = targets.network()::settled;
        if (!vertx.isResolvable()) {
            return List.of(proxies);
        }
        EventLoopGroup loops = Network.loopsOf(vertx.get());
        Supplier<CompletableFuture<Void>> own = () -> Network.polled(loops);
        return List.of(own, proxies, own);
    }

    @PreDestroy
    void close() {
        if (hooks != null) {
            hooks.close();
        }
    }

    @Override
    public void follow(@Nullable String trial) {
        super.follow(trial);
        unseen.follow(trial);
        consumers.follow(trial != null);
        requireNonNull(actors).forgetTasks();
    }

    @Override
    public Watchdog.Task asActor(@Nullable Actor actor, Watchdog.Task task) {
        ContextState request = testsRequest;
        // Two requests at once share no session.
        boolean apart = actor != null && actor.run().party() != Party.CALLER;
        ActorTracker tracker = requireNonNull(actors);
        return () -> {
            ManagedContext requests = Arc.container().requestContext();
            if (request != null) {
                requests.activate(apart ? null : request);
            }
            try {
                tracker.runAs(actor, task);
            } finally {
                if (request != null && apart) {
                    requests.terminate();
                } else {
                    requests.deactivate();
                }
            }
        };
    }

    @Override
    public @Nullable Actor actorAt(int clientPort) {
        return requireNonNull(actors).at(clientPort);
    }

    @Override
    public boolean hasWorkLeft(Duration within) {
        return requireNonNull(actors).work().isLeft(requireNonNull(trialId()), within);
    }

    @Override
    public Consumers consumers() {
        return consumers;
    }

    @Override
    public void kill() {
        requireNonNull(crashes).kill(requireNonNull(trialId()));
    }

    @Override
    public void unwind() {
        requireNonNull(crashes).unwind();
    }

    @Override
    public void restart() {
        requireNonNull(crashes).restart();
    }

    @Override
    public Activity activity() {
        return requireNonNull(activity);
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
