package dev.aftermath.quarkus.packaged;

import static java.util.stream.Collectors.joining;

import dev.aftermath.effect.Unseen;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.explore.BuildFacts;
import dev.aftermath.quarkus.explore.ProxiedApplication;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.AsWritten;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.trial.Activity;
import dev.aftermath.trial.UnseenActivity;
import dev.aftermath.trial.Watchdog;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The application in a process of its own, as trials need it. */
final class PackagedApplication extends ProxiedApplication {
    // The host of a URL, or of an address that is only a host and a port.
    private static final Pattern HOST =
            Pattern.compile("(?://(?:[^/@]*@)?|^(?=[\\w.-]+(?::\\d|,|$)))(\\[[^]]+]|[\\w.-]+)(?::(\\d{1,5}))?");

    private static final ThreadLocal<@Nullable Actor> SENDER = new ThreadLocal<>();

    private final ApplicationProcess process;
    private final boolean hasBreakers;

    private volatile CallOwners owners = new CallOwners();
    private boolean exploring;

    PackagedApplication(
            Targets targets,
            Sandboxes sandboxes,
            Observation observation,
            AftermathRuntimeConfig config,
            BuildFacts facts,
            ApplicationProcess process,
            boolean hasBreakers) {
        super(targets, sandboxes, observation, config, facts);
        this.process = process;
        this.hasBreakers = hasBreakers;
    }

    /** With SIGKILL. */
    @Override
    public void kill() {
        process.kill();
        owners.end();
    }

    /** Starts a new life at the same address, and returns when it is ready for requests. */
    @Override
    public void restart() {
        Map<String, String> properties = new HashMap<>(Addresses.rewritten(targets));
        properties.putAll(Restarts.keepingData(targets.config()));
        if (exploring && hasBreakers) {
            properties.putAll(Restarts.WITHOUT_BREAKERS);
        }
        process.start(properties);
    }

    @Override
    public boolean followsActors() {
        return false;
    }

    /** A breaker can't be reset from outside, and one that a trial had opened would fail those that follow. */
    @Override
    protected <T> T around(boolean poolsToo, Supplier<T> exploration) {
        if (poolsToo) {
            throw PackagedRun.needsItsJvm("Exhausting a pool");
        }
        try {
            explore(true);
            return exploration.get();
        } finally {
            explore(false);
        }
    }

    private void explore(boolean now) {
        exploring = now;
        if (hasBreakers || !process.isAlive()) {
            restart();
        }
    }

    @Override
    public Runnable observe(Planner planner, Predicate<CallRecord> readOnly) {
        owners = new CallOwners();
        Runnable stop = observeProxies(
                (injector, call, arrival) -> {
                    CallSemantics semantics = semantics(call.target());
                    // A BEGIN says nothing of whose the transaction is.
                    boolean begins = semantics.role(call) == CallSemantics.Role.HOUSEKEEPING
                            && call.head().commit().pending();
                    String statement = CallName.statement(call.target(), semantics.name(call));
                    SENDER.set(begins ? null : owners.of(call, statement, arrival));
                    return planner.decide(injector, call, arrival);
                },
                readOnly);
        unreadable().forEach(this::refuseIfRemote);
        return stop;
    }

    /** The targets whose calls no proxy shows. Nothing tells whether the operation uses one, so each is taken to be used. */
    private List<ProxiedTarget> unreadable() {
        return targets.all().stream()
                .filter(target -> !target.isUnused() && whyUnreadable(target).isPresent())
                .toList();
    }

    private static Optional<String> whyUnreadable(ProxiedTarget target) {
        return target.whyLeftAlone().or(target::whyNoCalls);
    }

    private void refuseIfRemote(ProxiedTarget target) {
        Matcher host = HOST.matcher(target.startedProxy()
                .map(Proxy::route)
                .map(Route::authority)
                .or(() -> AsWritten.read(() -> targets.config().getOptionalValue(target.origin(), String.class)))
                .orElse(""));
        if (host.find()) {
            InetSocketAddress server = InetSocketAddress.createUnresolved(
                    host.group(1), host.group(2) == null ? 0 : Integer.parseInt(host.group(2)));
            if (realWrites.forbids(target.name(), server)) {
                realWrites.note(
                        "to explore, as it can't see the writes to " + target.name(),
                        server,
                        "Use a server on localhost or a Dev Service",
                        target.name());
            }
        }
    }

    @Override
    public void follow(@Nullable String trial) {
        super.follow(trial);
        owners.follow(trial);
        if (trial != null) {
            unreadable()
                    .forEach(target -> recorder()
                            .history()
                            .append(new Unseen(
                                    target.name(),
                                    target.name(),
                                    0,
                                    whyUnreadable(target).orElseThrow())));
        }
    }

    @Override
    public Watchdog.Task asActor(@Nullable Actor actor, Watchdog.Task task) {
        return () -> {
            owners.begin(actor);
            try {
                task.run();
            } finally {
                owners.end();
            }
        };
    }

    /** It is asked while the planner is, and on the same thread. */
    @Override
    public @Nullable Actor actorAt(int clientPort) {
        return SENDER.get();
    }

    @Override
    public boolean hasWorkLeft(Duration within) {
        return false;
    }

    @Override
    public Activity activity() {
        return new UnseenActivity();
    }

    @Override
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        remarks.add(
                "The application ran in a process of its own, so its clock was real. Later work was waited for no longer than"
                        + " settleWithin(...), which is 5 s by default, and hangs and holds were tried only if the test named them.");
        remarks.add("Only calls through a proxy were seen: "
                + targets.proxied().stream().map(ProxiedTarget::name).collect(joining(", "))
                + ". A client that is built in code has none unless its address is declared.");
        if (hasBreakers) {
            remarks.add(
                    "Its circuit breakers can't be reset between trials, so each @CircuitBreaker was switched off.");
        }
        return remarks;
    }

    @Override
    public void resetBreakers() {}

    /** Only a new process has new pools. */
    @Override
    public void flushPools() {
        restart();
    }
}
