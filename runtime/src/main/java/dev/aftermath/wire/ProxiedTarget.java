package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.FaultTarget;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.fault.Strikes;
import dev.aftermath.history.Recorder;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A dependency and the proxy before it, which starts when it is first needed. */
public class ProxiedTarget implements FaultTarget, AutoCloseable {

    private static final Logger LOG = Logger.getLogger(ProxiedTarget.class);

    private final String name;
    private final Protocol protocol;
    private final Supplier<Network> network;
    private final Recorder recorder;
    private volatile @Nullable Proxy proxy;
    private volatile String origin;
    private volatile @Nullable String whyLeftAlone;
    private volatile boolean unused;
    private volatile @Nullable String detour;
    private volatile boolean observesAttempts;
    private volatile @Nullable AttemptObserver attemptObserver;
    private volatile boolean lookedOut;
    private boolean observesStore;
    private @Nullable Planner planner;

    public ProxiedTarget(String name, String origin, Protocol protocol, Supplier<Network> network, Recorder recorder) {
        this.name = name;
        this.origin = origin;
        this.protocol = protocol;
        this.network = network;
        this.recorder = recorder;
    }

    public final synchronized Proxy proxy() {
        Proxy started = proxy;
        if (started == null) {
            started = new Proxy(network.get(), name, protocol, recorder);
            started.store().observe(observesStore);
            started.injector().planner(planner);
            proxy = started;
        }
        return started;
    }

    /** The proxy, if it has started. */
    public final Optional<Proxy> startedProxy() {
        return Optional.ofNullable(proxy);
    }

    public final Protocol protocol() {
        return protocol;
    }

    /** Why its traffic can't go through the proxy, if it can't. */
    public final Optional<String> whyLeftAlone() {
        return Optional.ofNullable(whyLeftAlone);
    }

    public final void leaveAlone(@Nullable String why) {
        whyLeftAlone = why;
        unused = false;
    }

    /** Leaves it alone because it has no traffic. */
    public final void leaveUnused(String why) {
        whyLeftAlone = why;
        unused = true;
    }

    public final boolean isUnused() {
        return unused;
    }

    /** Says how its traffic may go around the proxy. Each fault then warns of that. */
    public final void detour(@Nullable String how) {
        detour = how;
    }

    public final boolean hasDetour() {
        return detour != null;
    }

    /** Whether what its calls commit is known, or can be inferred. */
    public final boolean showsEffects() {
        return protocol.semantics().showsEffects();
    }

    /** Shows its calls to a planner, also if its proxy starts only later. */
    public final synchronized void planner(@Nullable Planner next) {
        planner = next;
        startedProxy().ifPresent(started -> started.injector().planner(next));
    }

    /** Says whether somebody asks for what its store holds. */
    public final synchronized void observeStore(boolean on) {
        observesStore = on;
        startedProxy().ifPresent(started -> started.store().observe(on));
    }

    public final void origin(String where) {
        origin = where;
    }

    public final void observeAttempts() {
        observesAttempts = true;
    }

    /** Says who sees its client's attempts, where nothing in the client itself does. */
    public final void observeAttempts(AttemptObserver observer) {
        attemptObserver = observer;
    }

    /** Whether the application reaches this dependency through a bean with this type and these qualifiers. */
    public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
        return false;
    }

    /** The operation that a method of its client calls, where that is one. */
    public Optional<String> operationOf(Class<?> client, Method method) {
        return Optional.empty();
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String origin() {
        return origin;
    }

    @Override
    public final Injector injector() {
        return proxy().injector();
    }

    @Override
    public final boolean speaksHttp() {
        return protocol.name().equals("http");
    }

    @Override
    public final Optional<String> unsupportedReason(Fault fault) {
        return proxy().unsupportedReason(fault);
    }

    @Override
    public final Optional<String> whyNoCalls() {
        return protocol.whyNoCalls();
    }

    @Override
    public final ArmedFault apply(Fault fault, Strikes strikes) {
        if (detour != null) {
            LOG.warnf("Traffic to %s may go around this fault: %s.", name, detour);
        }
        ArmedFault armed = proxy().apply(fault, strikes);
        AttemptObserver observer = attemptObserver;
        if (observer != null
                && !observesAttempts
                && fault.action() instanceof Action.Outage outage
                && outage.barsNewConnections()) {
            lookedOut = observer.watch(proxy(), armed, () -> {
                // The client may have been built, and have got a observer of its own, since the outage began.
                if (!observesAttempts) {
                    armed.strike(null);
                }
            });
        }
        return armed;
    }

    @Override
    public void settle() {
        proxy().network().settle();
        AttemptObserver observer = attemptObserver;
        if (observer != null) {
            observer.settleClients();
        }
    }

    @Override
    public final boolean observesAttempts() {
        return observesAttempts || lookedOut;
    }

    @Override
    public final Optional<String> upstreamProblem() {
        Route route = proxy().route();
        return proxy().upstreamFailure()
                .map(cause -> route == null
                        ? proxy().leadsFurther()
                                ? "an instance can't be reached (" + cause.getMessage() + ")"
                                : "the target has no address"
                        : "the upstream at " + route.authority()
                                + (cause instanceof ConnectException
                                        ? " isn't running"
                                        : " can't be reached (" + cause.getMessage() + ")"));
    }

    @Override
    public final void close() {
        startedProxy().ifPresent(Proxy::close);
    }
}
