package dev.aftermath.quarkus;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Sandbox;
import dev.aftermath.history.Field;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.ResourceConfig;
import dev.aftermath.quarkus.target.SandboxConfig;
import dev.aftermath.quarkus.target.SandboxProxySelector;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.sandbox.Declaration;
import dev.aftermath.sandbox.DeclaredSandbox;
import dev.aftermath.sandbox.Snapshot;
import dev.aftermath.sandbox.Store;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import dev.aftermath.sandbox.openapi.OpenApi;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.sandbox.SandboxServer;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Puts the sandboxes of configuration and of beans in their dependencies' place. They stop with the proxies' network. */
@Singleton
public class Sandboxes {
    private static final String PREFIX = "quarkus.aftermath.sandboxes.";

    private final Targets targets;
    private final Iterable<StandIn> others;
    private final Supplier<ObjectMapper> applicationJson;
    private final Map<String, DeclaredSandbox> byTarget = new ConcurrentHashMap<>();

    @Inject
    Sandboxes(Targets targets, @Any Instance<StandIn> others, Instance<ObjectMapper> mapper) {
        this.targets = targets;
        this.others = others;
        applicationJson = () -> mapper.isResolvable() ? mapper.get() : new ObjectMapper();
    }

    /** For a JVM with no container. */
    public Sandboxes(Targets targets, Supplier<ObjectMapper> applicationJson) {
        this.targets = targets;
        this.applicationJson = applicationJson;
        others = List.of();
    }

    /** Comes before the application's own observers, which may call a client. */
    void start(
            @Observes @Priority(Integer.MIN_VALUE) StartupEvent event,
            AftermathRuntimeConfig config,
            @Any Instance<Sandbox> beans) {
        start(config, beans.stream());
    }

    public void start(AftermathRuntimeConfig config, Stream<Sandbox> beans) {
        if (!config.active()) {
            return;
        }
        Map<String, Sandbox> beansByName = beans.collect(Collectors.toMap(Sandbox::name, bean -> bean, (one, other) -> {
            throw new IllegalStateException(one.getClass().getName() + " and "
                    + other.getClass().getName() + " are both the sandbox '" + one.name()
                    + "'. Merge them, or enable each in a test profile of its own.");
        }));
        Map<String, Idempotency> keys = new HashMap<>();
        config.idempotencyKeys().forEach((name, place) -> keys.put(name, locateKeys(name, place)));
        Set<String> names = new TreeSet<>(config.sandboxes().keySet());
        names.addAll(beansByName.keySet());
        for (String name : names) {
            Optional<SandboxConfig> settings =
                    Optional.ofNullable(config.sandboxes().get(name));
            if (settings.flatMap(SandboxConfig::enabled).orElse(true)) {
                standIn(name, settings, beansByName.get(name), keys.getOrDefault(name, Idempotency.USUAL));
            }
        }
    }

    /** Tells the client's inference where its vendor takes keys, and gives that place for its sandbox. */
    private Idempotency locateKeys(String name, String place) {
        String property = "quarkus.aftermath.idempotency-keys." + Client.segment(name);
        Idempotency keys = Idempotency.parse(property, place);
        expectKeys(httpTarget(name, property + " is about nothing"), keys);
        return keys;
    }

    private void expectKeys(String target, Idempotency keys) {
        for (ProxiedTarget client : targets.named(target)) {
            ((HttpProtocol) client.protocol()).semantics().idempotency(keys);
        }
    }

    private String httpTarget(String name, String otherwise) {
        return Stream.of("rest-client:" + name, "custom:" + name)
                .filter(candidate -> targets.named(candidate).stream().anyMatch(ProxiedTarget::speaksHttp))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(otherwise
                        + ". Name it after a REST Client's config key, or a custom HTTP target. The targets are: "
                        + targets.all().stream().map(ProxiedTarget::name).toList() + "."));
    }

    private void standIn(String name, Optional<SandboxConfig> settings, @Nullable Sandbox bean, Idempotency keys) {
        String target = httpTarget(name, "The sandbox '" + name + "' stands in for nothing");
        String property = PREFIX + Client.segment(name);
        List<HttpTarget> clients = targets.named(target).stream()
                .filter(HttpTarget.class::isInstance)
                .map(HttpTarget.class::cast)
                .toList();
        List<Declaration> declared = new TreeMap<>(
                        settings.map(SandboxConfig::resources).orElse(Map.of()))
                .entrySet().stream()
                        .map(resource -> declaration(property + "." + resource.getKey(), resource.getValue()))
                        .toList();
        Api api = settings.flatMap(found -> generated(property, found, clients))
                .orElse(Api.NONE)
                .calledAt(clients.stream().findFirst().map(HttpTarget::basePath).orElse(""));
        if (api.operations().isEmpty()
                && declared.isEmpty()
                && bean == null
                && settings.flatMap(SandboxConfig::openapi).isEmpty()) {
            throw new IllegalStateException(
                    property + ".enabled needs a REST Client's interface with an operation, and " + target
                            + " has none. Set " + property + ".openapi, or " + property + ".<resource>.path.");
        }
        api.key().ifPresent(place -> expectKeys(target, keys.orAt(place)));
        DeclaredSandbox sandbox = new DeclaredSandbox(property, target, api, declared, bean, keys, targets.recorder());
        InetSocketAddress address = SandboxServer.start(targets.network().vertx(), sandbox, bean != null)
                .address();
        SandboxProxySelector.install();
        for (ProxiedTarget client : targets.named(target)) {
            // To go on would send the calls that are meant for a sandbox to the real dependency.
            client.whyLeftAlone().ifPresent(why -> {
                throw new IllegalStateException(
                        "The sandbox '" + name + "' can't stand in for " + client.name() + ": " + why + ".");
            });
            client.proxy().divert(address);
            byTarget.put(client.name(), sandbox);
        }
    }

    /** An OpenAPI file says more than the interfaces do, so it wins. */
    private Optional<Api> generated(String property, SandboxConfig settings, List<HttpTarget> clients) {
        if (settings.openapi().isPresent() || settings.enabled().isEmpty()) {
            return settings.openapi().map(file -> OpenApi.read(property + ".openapi", file.strip()));
        }
        ObjectMapper json = applicationJson.get();
        return clients.stream().flatMap(client -> client.api(json).stream()).reduce(Api::and);
    }

    private static Declaration declaration(String property, ResourceConfig resource) {
        return new Declaration(
                property,
                resource.path().orElse("").strip(),
                resource.identity().orElse(List.of()).stream()
                        .map(String::strip)
                        .map(Field::new)
                        .toList(),
                resource.version().map(String::strip).map(Field::new),
                resource.rejectsStale(),
                resource.cancel().map(String::strip),
                resource.defaults());
    }

    void beforeTest(@Observes TestRun.Started event) {
        reset();
    }

    /** Empties every sandbox. */
    public void reset() {
        byTarget.values().stream().distinct().forEach(DeclaredSandbox::reset);
        others.forEach(StandIn::reset);
    }

    public Snapshot snapshot() {
        return Snapshot.of(Stream.concat(
                byTarget.values().stream().distinct().map(DeclaredSandbox::snapshot), others().map(StandIn::snapshot)));
    }

    /** Whether a sandbox answers this target's calls, so that its effects are known and not inferred. */
    public boolean covers(String target) {
        return byTarget.containsKey(target) || others().anyMatch(other -> other.covers(target));
    }

    /** Clients that share a config key share its sandbox, whose effects bear the shared name. */
    public String nameOfEffects(String target) {
        return covers(target) ? target.replaceFirst("/.*", "") : target;
    }

    DeclaredSandbox declared(String target) {
        DeclaredSandbox sandbox = byTarget.get(target);
        if (sandbox == null) {
            throw new IllegalArgumentException(
                    target + " has no sandbox to seed. Add " + PREFIX + target.replaceAll("^[^:]*:|/.*", "")
                            + (target.startsWith("rest-client:") ? ".enabled=true." : ".openapi=FILE."));
        }
        return sandbox;
    }

    private Stream<StandIn> others() {
        return StreamSupport.stream(others.spliterator(), false);
    }

    public List<Store> stores() {
        return Stream.concat(
                        byTarget.values().stream().distinct().map(DeclaredSandbox::stores),
                        others().map(StandIn::stores))
                .flatMap(List::stream)
                .toList();
    }
}
