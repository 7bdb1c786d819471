package dev.aftermath.quarkus.appointments;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.quarkus.StandIn;
import dev.aftermath.quarkus.client.restclient.RestClientTarget;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.sandbox.Snapshot;
import dev.aftermath.sandbox.Store;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.sandbox.SandboxServer;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The three sandboxes behind their proxies. Outside a replay, a sandbox stands in for a client that has no address. The
 * servers start on first use, and end with the proxies' event loops.
 */
@Singleton
public class AppointmentServices implements StandIn {
    private final Targets targets;
    private final AppointmentsConfig config;
    private final AftermathRuntimeConfig runtime;
    private final Sandboxes sandboxes;
    private final Map<Service, SandboxServer> servers = new EnumMap<>(Service.class);

    AppointmentServices(Targets targets, AppointmentsConfig config, AftermathRuntimeConfig runtime) {
        this.targets = targets;
        this.config = config;
        this.runtime = runtime;
        sandboxes = new Sandboxes(this::targetName, targets.recorder());
    }

    /** Early, since another observer may call a client. An application with only some of the three is none of our business. */
    void start(@Observes @Priority(0) StartupEvent event) {
        if (runtime.active()
                && Stream.of(Service.values()).allMatch(service -> find(service).isPresent())) {
            Stream.of(Service.values())
                    .filter(service -> find(service).orElseThrow().lacksAddress())
                    .forEach(this::divert);
        }
    }

    @Override
    public List<Store> stores() {
        return sandboxes.stores();
    }

    @Override
    public Snapshot snapshot() {
        return sandboxes.snapshot();
    }

    @Override
    public void reset() {
        sandboxes.clear();
    }

    @Override
    public synchronized boolean covers(String target) {
        return servers.keySet().stream()
                .filter(service -> targetName(service).equals(target))
                .map(service -> target(service).proxy().route())
                .anyMatch(route -> route != null && route.sandbox());
    }

    /** Empties the sandboxes and sends all three clients there from now on, whatever addresses they have. */
    public void standIn() {
        sandboxes.clear();
        Stream.of(Service.values()).forEach(this::divert);
    }

    /** The URL of a service's proxy, for a worker in another process. */
    public URI address(Service service) {
        return URI.create(target(service).proxyUrl() + target(service).proxy().basePath());
    }

    Sandboxes sandboxes() {
        return sandboxes;
    }

    /** Sends all three clients to the sandboxes for as long as the work takes. */
    <T> T diverted(Supplier<T> work) {
        List<Runnable> undo = new ArrayList<>();
        try {
            Stream.of(Service.values()).forEach(service -> undo.add(divert(service)));
            return work.get();
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    /** Sends a client's calls to its sandbox, and returns what undoes that. */
    synchronized Runnable divert(Service service) {
        Proxy proxy = target(service).proxy();
        SandboxServer server = servers.computeIfAbsent(
                service,
                none -> SandboxServer.start(
                        targets.network().vertx(), request -> sandboxes.handle(service, request), true));
        InetSocketAddress before = proxy.divert(server.address());
        return () -> proxy.divert(before);
    }

    RestClientTarget target(Service service) {
        if (!runtime.active()) {
            throw new IllegalStateException(
                    "A replay over the wire needs the proxies, and quarkus.aftermath.active is false. Remove that setting.");
        }
        RestClientTarget target = find(service)
                .orElseThrow(() -> new IllegalStateException(
                        "A replay needs exactly one REST Client with the config key '" + config.client(service)
                                + "'. Name the one that calls the " + service.word()
                                + " in quarkus.aftermath.appointments." + service.word() + ". The targets are: "
                                + targets.all().stream()
                                        .map(ProxiedTarget::name)
                                        .collect(joining(", ")) + "."));
        // Otherwise the scenario's writes would go to the real service.
        target.whyLeftAlone().ifPresent(why -> {
            throw new IllegalStateException("A replay can't divert " + target.name() + ", because " + why + ".");
        });
        return target;
    }

    private Optional<RestClientTarget> find(Service service) {
        return targets.named(targetName(service)).stream()
                .filter(target -> target.name().equals(targetName(service)))
                .map(RestClientTarget.class::cast)
                .findAny();
    }

    private String targetName(Service service) {
        return RestClientTarget.PREFIX + config.client(service);
    }
}
