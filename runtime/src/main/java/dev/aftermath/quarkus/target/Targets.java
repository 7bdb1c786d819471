package dev.aftermath.quarkus.target;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.WallTime;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/**
 * The application's targets, their event loops and their history. Addresses are read before there are beans, so this
 * is made at static initialization, and is a bean as well later.
 */
public final class Targets implements AutoCloseable {

    private static final AtomicReference<Targets> CURRENT = new AtomicReference<>(new Targets());

    private final Recorder recorder = new Recorder(History.bounded(new WallTime()));
    private final Map<String, ProxiedTarget> byName = new ConcurrentSkipListMap<>();
    private final List<TargetDiscovery> discoveries = new CopyOnWriteArrayList<>();
    private final Map<String, Rewriter> rewriters = new ConcurrentHashMap<>();
    private final Map<Integer, ProxiedTarget> byPort = new ConcurrentHashMap<>();
    private final SocketAttemptObserver attemptObserver = new SocketAttemptObserver();
    private final List<Consumer<ProxiedTarget>> listeners = new CopyOnWriteArrayList<>();
    private final Object adding = new Object();
    private volatile IntPredicate applicationPorts = port -> false;
    private volatile @Nullable Network network;
    private volatile @Nullable Config packagedConfig;

    public static Targets current() {
        return requireNonNull(CURRENT.get());
    }

    /** Begins a start of the application. In dev mode the last one may have failed before it could shut down. */
    public static void renew() {
        requireNonNull(CURRENT.getAndSet(new Targets())).close();
    }

    /** Says that the application runs in another process, with this configuration. It comes before the first target. */
    public void packaged(Config config) {
        packagedConfig = config;
    }

    /** Whether the application runs in another process, where none of our hooks is. */
    public boolean isPackaged() {
        return packagedConfig != null;
    }

    /** The application's configuration. */
    public Config config() {
        return requireNonNullElseGet(packagedConfig, ConfigProvider::getConfig);
    }

    public Recorder recorder() {
        return recorder;
    }

    public synchronized Network network() {
        if (network == null) {
            network = new Network();
        }
        return network;
    }

    boolean justResetOnPurpose() {
        Network started = network;
        return started != null && started.justResetOnPurpose();
    }

    public void add(ProxiedTarget target) {
        if (!addIfAbsent(target.name(), () -> target).equals(target)) {
            throw new IllegalStateException("Two targets are named " + target.name() + ".");
        }
    }

    /** The target with this name. Every listener has heard of it by the time that any caller gets it. */
    public ProxiedTarget addIfAbsent(String name, Supplier<ProxiedTarget> maker) {
        synchronized (adding) {
            ProxiedTarget known = byName.get(name);
            if (known != null) {
                return known;
            }
            ProxiedTarget target = maker.get();
            if (!isPackaged()) {
                target.observeAttempts(attemptObserver);
            }
            byName.put(name, target);
            listeners.forEach(listener -> listener.accept(target));
            return target;
        }
    }

    /**
     * Tells a listener of each target that is added from now on, before the first call goes through it. It runs on the
     * thread of that call, which may be an event loop.
     *
     * @return what unsubscribes it
     */
    public Runnable onAdded(Consumer<ProxiedTarget> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Adds the target of a client that has made no call yet, where only its first call would. */
    public void anticipate(Class<?> type) {
        discoveries.forEach(discovery -> discovery.anticipate(type));
    }

    /** As {@link #anticipate(Class)}, by the name that the target would get. */
    public void anticipate(String name) {
        discoveries.forEach(discovery -> discovery.anticipate(name));
    }

    public void add(TargetDiscovery discovery) {
        discoveries.add(discovery);
    }

    public void rewrite(String property, Rewriter rewriter) {
        rewriters.put(property, rewriter);
    }

    public boolean rewrites(String property) {
        return rewriter(property) != null;
    }

    /** The properties of the targets that are known before any address is read. */
    public Set<String> rewrittenProperties() {
        return Set.copyOf(rewriters.keySet());
    }

    @Nullable
    Rewriter rewriter(String property) {
        Rewriter rewriter = rewriters.get(property);
        for (int i = 0; rewriter == null && i < discoveries.size(); i++) {
            rewriter = discoveries.get(i).rewriter(property);
        }
        return rewriter;
    }

    /** Every target by name, those left alone included. */
    public List<ProxiedTarget> all() {
        return List.copyOf(byName.values());
    }

    /** The targets that traffic can go through. */
    public List<ProxiedTarget> proxied() {
        return byName.values().stream()
                .filter(target -> target.whyLeftAlone().isEmpty()
                        && target.startedProxy().isPresent()
                        && !JdbcTarget.lacksProxy(target))
                .toList();
    }

    /** The target whose proxy has this port on loopback. */
    public Optional<ProxiedTarget> at(int port) {
        return Optional.ofNullable(byPort.computeIfAbsent(
                port,
                first -> proxied().stream()
                        .filter(target -> target.proxy().address().getPort() == port)
                        .findFirst()
                        .orElse(null)));
    }

    /** The targets whose configured base URL is the longest that contains this address. */
    public List<HttpTarget> configuredFor(HttpAddress address) {
        return nearest(address, (target, base) -> true);
    }

    /** The target whose sandbox stands in for this address. None stands in for the whole of the application itself. */
    public Optional<HttpTarget> sandboxAt(HttpAddress address) {
        return nearest(
                        address,
                        (target, base) -> target.sandboxed() && !(base.path().isEmpty() && isApplication(base)))
                .stream()
                .findFirst();
    }

    private List<HttpTarget> nearest(HttpAddress address, BiPredicate<HttpTarget, HttpAddress> eligible) {
        TreeMap<Integer, List<HttpTarget>> byLength = new TreeMap<>();
        for (ProxiedTarget each : proxied()) {
            if (each instanceof HttpTarget target) {
                target.configuredAddress()
                        .filter(base -> base.contains(address) && eligible.test(target, base))
                        .ifPresent(base -> byLength.computeIfAbsent(base.path().length(), first -> new ArrayList<>())
                                .add(target));
            }
        }
        return byLength.isEmpty() ? List.of() : byLength.lastEntry().getValue();
    }

    void applicationPorts(IntPredicate ports) {
        applicationPorts = ports;
    }

    public boolean isApplicationPort(int port) {
        return applicationPorts.test(port);
    }

    /** What the calls of a target mean. A pool's have no protocol. */
    public CallSemantics semantics(String name) {
        ProxiedTarget target = byName.get(name);
        return target == null ? CallSemantics.PLAIN : target.protocol().semantics();
    }

    /** Whether the application's own HTTP server has this address. */
    public boolean isApplication(HttpAddress address) {
        return address.isLoopback() && applicationPorts.test(address.port());
    }

    /** The names by which properties such as {@code sandboxes.<client>} can mean a target. */
    List<String> clientNames() {
        return byName.keySet().stream()
                .filter(name -> name.matches("(rest-client|custom):.*"))
                .map(name -> name.replaceAll("^[^:]*:|/.*", ""))
                .distinct()
                .toList();
    }

    /** The target with this name, or those whose names continue it after a slash, as clients that share a config key do. */
    public List<ProxiedTarget> named(String name) {
        return byName.values().stream()
                .filter(target -> target.name().equals(name) || target.name().startsWith(name + "/"))
                .toList();
    }

    public List<ProxiedTarget> serving(Class<?> type, Set<Annotation> qualifiers) {
        return byName.values().stream()
                .filter(target -> target.serves(type, qualifiers))
                .toList();
    }

    /** As {@link #named}, but fails unless there is one and each has its proxy. */
    public List<ProxiedTarget> reach(String name) {
        return reach("'" + name + "'", named(name));
    }

    /** Returns what was found for {@code what}, or fails where that is nothing or has no proxy. */
    public List<ProxiedTarget> reach(String what, List<ProxiedTarget> found) {
        if (found.isEmpty()) {
            throw unknown(what);
        }
        for (ProxiedTarget target : found) {
            target.whyLeftAlone().ifPresent(why -> {
                throw new IllegalStateException(target.name() + " has no proxy: " + why + ".");
            });
        }
        return found;
    }

    /** The error for something that is no target. It lists those that are. */
    public IllegalArgumentException unknown(String what) {
        return new IllegalArgumentException(what + " is not a target. "
                + (byName.isEmpty()
                        ? "This application has none."
                        : "The targets are: " + String.join(", ", byName.keySet()) + ".")
                + " To add one, set quarkus.aftermath.targets.<name>.property and .protocol.");
    }

    @Override
    public void close() {
        rewriters.clear();
        listeners.clear();
        discoveries.clear();
        for (ProxiedTarget target : byName.values()) {
            target.close();
            if (target instanceof JdbcTarget database) {
                database.observeRows(false);
                database.closeSpareConnections();
            }
        }
        byName.clear();
        byPort.clear();
        attemptObserver.close();
        synchronized (this) {
            if (network != null) {
                network.close();
                network = null;
            }
        }
    }
}
