package dev.aftermath.quarkus.target;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.JdkHooks;
import dev.aftermath.probe.Probe;
import dev.aftermath.protocol.mongodb.MongoProtocol;
import dev.aftermath.wire.AttemptObserver;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ArcContainer;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sees any client's attempts in the JDK's sockets. The hooks are added at the first outage that needs them, and stay until the application stops. */
final class SocketAttemptObserver implements AttemptObserver, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(SocketAttemptObserver.class);
    private static final List<Hook> HOOKS = List.of(
            // Sockets and channels of every kind connect through it.
            new Hook(
                    Probe.CONNECT,
                    "sun.nio.ch.Net",
                    "connect\\(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I.*",
                    Operand.argument(2),
                    Operand.argument(3)),
            new Hook(
                    Probe.SOCKET_WRITE,
                    "sun.nio.ch.NioSocketImpl",
                    "write\\(.*",
                    Operand.field("address", InetAddress.class),
                    Operand.field("port", int.class)),
            new Hook(
                    Probe.SOCKET_WRITE,
                    "sun.nio.ch.SocketChannelImpl",
                    "write\\(.*",
                    Operand.field("remoteAddress", SocketAddress.class),
                    Operand.field("connectionReset", boolean.class)));
    private static final Pattern MONGO_SERVER = Pattern.compile("address=(?:localhost|127\\.0\\.0\\.1):(\\d+)");
    private static final Pattern KAFKA_BROKER = Pattern.compile("(?:localhost|127\\.0\\.0\\.1):(\\d+) \\(id: ");
    private static final Pattern KAFKA_SENDER = Pattern.compile("kafka-(producer-network|admin-client)-thread");

    private boolean tried;
    private @Nullable JdkHooks hooks;

    @Override
    public boolean watch(Proxy proxy, ArmedFault outage, Runnable strike) {
        boolean resets = outage.fault().action() != Action.Outage.REFUSES_NEW_CONNECTIONS;
        // MongoDB's driver connects again at once to watch its servers, whether or not it is used.
        if (resets && proxy.protocol() instanceof MongoProtocol) {
            listen(outage, Probe.MONGO_OPERATION, whenNamed(proxy, MONGO_SERVER, strike));
            return true;
        }
        if (!hook()) {
            return false;
        }
        Probe.Listener attempt = (host, detail) -> {
            // A channel that has read the reset writes only to say goodbye.
            boolean goodbye = Boolean.TRUE.equals(detail);
            if (!goodbye && leadsTo(proxy, host, detail) && !(resets && reconnectsUnasked())) {
                strike.run();
            }
        };
        listen(outage, Probe.CONNECT, attempt);
        // A blocking client learns that its pooled connection was reset only by using it, and may give up there.
        if (resets) {
            listen(outage, Probe.SOCKET_WRITE, attempt);
            listen(outage, Probe.KAFKA_OPERATION, whenNamed(proxy, KAFKA_BROKER, strike));
        }
        return true;
    }

    /** Kafka's producers and admin clients connect again with nothing to send. A consumer always has a fetch to make. */
    private static boolean reconnectsUnasked() {
        return KAFKA_SENDER.matcher(Thread.currentThread().getName()).lookingAt();
    }

    /** Strikes for a subject whose text names a port of the proxy, as the pattern's group. */
    private static Probe.Listener whenNamed(Proxy proxy, Pattern server, Runnable strike) {
        return (servers, none) -> {
            if (server.matcher(servers.toString())
                    .results()
                    .anyMatch(port -> proxy.owns(Integer.parseInt(port.group(1))))) {
                strike.run();
            }
        };
    }

    private static void listen(ArmedFault outage, Probe probe, Probe.Listener listener) {
        Runnable stop = probe.listen(listener);
        outage.whenEnding(() -> {
            stop.run();
            return CompletableFuture.completedStage(null);
        });
    }

    private static boolean leadsTo(Proxy proxy, Object host, @Nullable Object port) {
        if (host instanceof InetSocketAddress remote) {
            return !remote.isUnresolved() && leadsTo(proxy, remote.getAddress(), remote.getPort());
        }
        return host instanceof InetAddress address
                && address.isLoopbackAddress()
                && port instanceof Integer number
                && proxy.owns(number);
    }

    private synchronized boolean hook() {
        if (!tried) {
            tried = true;
            try {
                hooks = new JdkHooks(HOOKS);
            } catch (IllegalStateException noAgent) {
                // The outage works all the same, and the guard calls it unverified.
                LOG.warnf(
                        "Aftermath can't watch this JVM's sockets, so it can't judge outages: %s",
                        noAgent.getMessage());
            }
        }
        return hooks != null;
    }

    @Override
    public void settleClients() {
        ArcContainer beans = Arc.container();
        Vertx vertx = beans == null || Context.isOnEventLoopThread()
                ? null
                : beans.instance(Vertx.class).get();
        if (vertx != null && !Network.loopsOf(vertx).isShuttingDown()) {
            // A blocked event loop is the application's own trouble, and must not keep a fault from ending.
            Network.polled(Network.loopsOf(vertx))
                    .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                    .join();
        }
    }

    @Override
    public synchronized void close() {
        if (hooks != null) {
            hooks.close();
            hooks = null;
        }
    }
}
