package dev.aftermath.benchmarks;

import dev.aftermath.fault.Lifecycle;
import dev.aftermath.fault.Selection;
import dev.aftermath.history.History;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.WallTime;
import java.util.List;

/** Our proxy before a local server, recording calls as it does in a test. */
final class Relay implements AutoCloseable {
    private final Network network = new Network();
    private final ProxiedTarget proxied;
    private final Lifecycle lifecycle = new Lifecycle(() -> {});

    Relay(Protocol protocol, int upstreamPort) {
        proxied = new ProxiedTarget(
                "benchmark:origin", "origin", protocol, () -> network, new Recorder(History.bounded(new WallTime())));
        proxied.proxy().upstream(Route.to("127.0.0.1", upstreamPort));
    }

    static Relay http(int upstreamPort) {
        return new Relay(
                new HttpProtocol(List.of(new HttpProtocol.Operation("GET", new PathTemplate("/{length}")))),
                upstreamPort);
    }

    Selection target() {
        return new Selection(lifecycle, proxied.name(), List.of(proxied));
    }

    int port() {
        return proxied.proxy().address().getPort();
    }

    int openConnections() {
        return proxied.proxy().openConnections();
    }

    @Override
    public void close() {
        proxied.close();
        network.close();
    }
}
