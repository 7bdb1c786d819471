package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Strikes;
import dev.aftermath.history.Recorder;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.util.AttributeKey;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands before one dependency, on a loopback port of its own. With no fault armed it changes nothing but {@code Host}. */
public final class Proxy implements AutoCloseable {

    static final AttributeKey<Long> CONNECTED_AT = AttributeKey.valueOf(Proxy.class, "connectedAt");

    private final Network network;
    private final Protocol protocol;
    private final Injector injector;
    private final Dialer dialer;
    private final ObservedStore store;
    private final Port port;
    private final String authority;
    private final Map<Route, Port> furtherPorts = new ConcurrentHashMap<>();
    private final Map<Integer, Route> furtherRoutes = new ConcurrentHashMap<>();
    private final Map<Channel, Connection> connections = new ConcurrentHashMap<>();
    private volatile @Nullable Route upstream;
    private volatile @Nullable Route diversion;
    private volatile String basePath = "";
    private volatile @Nullable Throwable upstreamFailure;
    private volatile @Nullable ArmedFault barrier;

    public Proxy(Network network, String name, Protocol protocol, Recorder recorder) {
        this.network = network;
        this.protocol = protocol;
        store = new ObservedStore(protocol);
        injector = new Injector(name, recorder, protocol.operations());
        dialer = new SocketDialer(network, List.of());
        port = open();
        authority = Network.LOOPBACK + ":" + port.address().getPort();
        port.listen();
    }

    private Port open() {
        return new Port(network, new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel client) {
                Sockets.configure(client);
                client.attr(CONNECTED_AT).set(injector.generation());
                track(client, ProxyConnection.open(Proxy.this, client, dialer, protocol::framer));
                client.closeFuture().addListener(closed -> connections.remove(client));
            }
        });
    }

    /** A further address of this proxy, which leads to another server of the same dependency and takes the same faults. */
    public InetSocketAddress alsoBefore(Route server) {
        return furtherPorts
                .computeIfAbsent(server, fixed -> {
                    Port further = open();
                    furtherRoutes.put(further.address().getPort(), fixed);
                    if (barrier == null) {
                        further.listen();
                    }
                    return further;
                })
                .address();
    }

    /** Has the further address that led along one route lead along another, for the calls that begin from now on. */
    public void reroute(Route before, Route after) {
        Port further = furtherPorts.get(before);
        if (further != null) {
            furtherPorts.put(after, further);
            furtherRoutes.put(further.address().getPort(), after);
            furtherPorts.remove(before);
        }
    }

    boolean leadsFurther() {
        return !furtherRoutes.isEmpty();
    }

    /** Whether this is one of its ports. */
    public boolean owns(int number) {
        return number == address().getPort() || furtherRoutes.containsKey(number);
    }

    private void onEachPort(Consumer<Port> action) {
        action.accept(port);
        furtherPorts.values().forEach(action);
    }

    /** Says what outages act on for this client's socket. */
    public void track(Channel client, Connection connection) {
        connections.put(client, connection);
    }

    public String name() {
        return injector.target();
    }

    public Network network() {
        return network;
    }

    public Protocol protocol() {
        return protocol;
    }

    public ObservedStore store() {
        return store;
    }

    public Injector injector() {
        return injector;
    }

    public InetSocketAddress address() {
        return port.address();
    }

    /** The host and port as a client of the proxy names them. */
    public String authority() {
        return authority;
    }

    /** Whether this is its own host and port. A client whose address said localhost keeps that name. */
    public boolean isNamedBy(String authority) {
        return authority.equals(authority())
                || authority.equals("localhost:" + address().getPort())
                || furtherRoutes.keySet().stream()
                        .anyMatch(number -> authority.equals(Network.LOOPBACK + ":" + number));
    }

    /** Sets the real dependency, for the calls that begin from now on. */
    public void upstream(@Nullable Route route) {
        upstream = route;
    }

    public @Nullable Route upstream() {
        return upstream;
    }

    /**
     * Sends calls to a sandbox instead, or to the real dependency again for null.
     *
     * @return the sandbox that they went to before
     */
    public synchronized @Nullable InetSocketAddress divert(@Nullable InetSocketAddress sandbox) {
        Route before = diversion;
        diversion = sandbox == null ? null : Route.toSandbox(sandbox);
        return before == null ? null : new InetSocketAddress(before.host(), before.port());
    }

    /** Where calls go now. */
    public @Nullable Route route() {
        Route sandbox = diversion;
        return sandbox != null ? sandbox : upstream;
    }

    /** Where the calls of this client go now, which depends on the port that it came to. */
    @Nullable
    Route route(Channel client) {
        Route further = diversion == null
                        && !furtherRoutes.isEmpty()
                        && client.localAddress() instanceof InetSocketAddress local
                ? furtherRoutes.get(local.getPort())
                : null;
        return further != null ? further : route();
    }

    /** The path of the client's base URL with no slash at its end. Calls are named relative to it. */
    public String basePath() {
        return basePath;
    }

    public void basePath(String path) {
        basePath = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    /** Why the last attempt to connect to the upstream failed, if it did. */
    public Optional<Throwable> upstreamFailure() {
        return Optional.ofNullable(upstreamFailure);
    }

    void upstreamFailed(Throwable cause) {
        upstreamFailure = cause;
    }

    void upstreamReached() {
        upstreamFailure = null;
    }

    public int openConnections() {
        return connections.size();
    }

    /** Why this fault can't work here, and what to use instead. Nothing where it can. */
    public Optional<String> unsupportedReason(Fault fault) {
        if (fault.action() == Action.Outage.CONNECT_TIMEOUT && !Port.LINUX) {
            return Optional.of("only Linux lets a connect hang on loopback. Use unavailable() or hangs()");
        }
        return protocol.unsupportedReason(fault);
    }

    /** Arms a fault. One that acts on connections has done so when this returns. */
    public ArmedFault apply(Fault fault, Strikes strikes) {
        if (fault.selector().openConnectionsOnly()) {
            // A connection that waits to be accepted is already open to its client.
            network.settle();
        }
        ArmedFault armed = injector.arm(fault, null, strikes);
        if (fault.action() instanceof Action.Outage outage) {
            if (outage.barsNewConnections()) {
                bar(armed, outage);
            }
            switch (outage) {
                case UNAVAILABLE, CONNECT_TIMEOUT ->
                    onEachConnection(connection -> reset(connection, armed, connection.busy()));
                case DROPS_CONNECTIONS -> onEachConnection(connection -> reset(connection, armed, true));
                case SILENCES_OPEN_CONNECTIONS -> onEachConnection(connection -> connection.silence(armed));
                case REFUSES_NEW_CONNECTIONS -> {}
            }
        }
        return armed;
    }

    private void bar(ArmedFault armed, Action.Outage outage) {
        if (outage == Action.Outage.CONNECT_TIMEOUT) {
            onEachPort(Port::timeOut);
        } else {
            onEachPort(Port::refuse);
        }
        barrier = armed;
        armed.whenEnding(() -> {
            barrier = null;
            onEachPort(Port::listen);
            return CompletableFuture.completedStage(null);
        });
    }

    /** The fault that turns new connections away. The proxy can't see those, so whoever watches the client strikes it. */
    public Optional<ArmedFault> barrier() {
        return Optional.ofNullable(barrier);
    }

    private void reset(Connection connection, ArmedFault fault, boolean strikes) {
        if (strikes) {
            fault.strike(null);
        }
        network.resettingOnPurpose();
        connection.reset();
    }

    private void onEachConnection(Consumer<Connection> action) {
        network.settle();
        connections.forEach((client, connection) -> client.eventLoop().execute(() -> action.accept(connection)));
        network.settle();
    }

    @Override
    public void close() {
        injector.armed().forEach(ArmedFault::end);
        store.observe(false);
        onEachPort(Port::close);
        onEachConnection(Connection::reset);
    }
}
