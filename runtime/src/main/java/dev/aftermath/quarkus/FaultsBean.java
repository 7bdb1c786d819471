package dev.aftermath.quarkus;

import static java.util.stream.Collectors.joining;

import dev.aftermath.ClientMethod;
import dev.aftermath.Directory;
import dev.aftermath.Endpoint;
import dev.aftermath.EventLoops;
import dev.aftermath.Exhaustible;
import dev.aftermath.Faults;
import dev.aftermath.Host;
import dev.aftermath.fault.Lifecycle;
import dev.aftermath.fault.Selection;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the targets that a test means. */
@Singleton
public class FaultsBean implements Faults {

    private final Targets targets;
    private final Lifecycle lifecycle;
    private final Supplier<Overloads> overloads;

    @Inject
    FaultsBean(Targets targets, Lifecycle lifecycle, Overloads overloads) {
        this(targets, lifecycle, () -> overloads);
    }

    /** {@code overloads} throws where the application's JVM is out of reach. */
    public FaultsBean(Targets targets, Lifecycle lifecycle, Supplier<Overloads> overloads) {
        this.overloads = overloads;
        this.targets = targets;
        this.lifecycle = lifecycle;
    }

    @Override
    public Selection target(Class<?> type, Annotation... qualifiers) {
        String what = Stream.concat(Arrays.stream(qualifiers).map(Annotation::toString), Stream.of(type.getName()))
                .collect(joining(" "));
        targets.anticipate(type);
        return select(what, targets.serving(type, Set.of(qualifiers)));
    }

    @Override
    public Selection target(Instance<?> instance) {
        if (!instance.isResolvable()) {
            throw targets.unknown(
                    "An Instance that resolves to " + (instance.isAmbiguous() ? "several beans" : "no bean"));
        }
        Bean<?> bean = instance.getHandle().getBean();
        List<ProxiedTarget> found = new ArrayList<>();
        for (Type type : bean.getTypes()) {
            if (type instanceof Class<?> raw) {
                found.addAll(targets.serving(raw, bean.getQualifiers()));
            }
        }
        return select(
                "The bean " + bean.getBeanClass().getName(),
                found.stream().distinct().toList());
    }

    @Override
    public Selection target(String name) {
        targets.anticipate(name);
        return select("'" + name + "'", targets.named(name));
    }

    private Selection select(String what, List<ProxiedTarget> found) {
        targets.reach(what, found);
        return new Selection(lifecycle, found.stream().map(ProxiedTarget::name).collect(joining(" and ")), found);
    }

    @Override
    public <T> Endpoint target(ClientMethod.Of0<T> method) {
        return callsOf(method);
    }

    @Override
    public <T, A> Endpoint target(ClientMethod.Of1<T, A> method) {
        return callsOf(method);
    }

    @Override
    public <T, A, B> Endpoint target(ClientMethod.Of2<T, A, B> method) {
        return callsOf(method);
    }

    @Override
    public <T, A, B, C> Endpoint target(ClientMethod.Of3<T, A, B, C> method) {
        return callsOf(method);
    }

    @Override
    public <T, A, B, C, D> Endpoint target(ClientMethod.Of4<T, A, B, C, D> method) {
        return callsOf(method);
    }

    @Override
    public <T, A, B, C, D, E> Endpoint target(ClientMethod.Of5<T, A, B, C, D, E> method) {
        return callsOf(method);
    }

    @Override
    public <T, A, B, C, D, E, F> Endpoint target(ClientMethod.Of6<T, A, B, C, D, E, F> method) {
        return callsOf(method);
    }

    private Endpoint callsOf(ClientMethod reference) {
        NamedMethod named = NamedMethod.of(reference);
        Selection client = target(named.client());
        return client.calls(targets.serving(named.client(), Set.of())
                .get(0)
                .operationOf(named.client(), named.method())
                .orElseThrow(() -> new IllegalArgumentException(named
                        + " is not one remote operation. Refer to the method that makes the request, or use target("
                        + named.client().getSimpleName() + ".class).calls(operation).")));
    }

    @Override
    public Selection all() {
        if (targets.proxied().isEmpty()) {
            throw new IllegalStateException("all() has nothing to break: this application has no proxied target.");
        }
        return new Selection(lifecycle, "all targets", targets.proxied());
    }

    @Override
    public Exhaustible pool(Class<?> type, Annotation... qualifiers) {
        return overloads.get().pool(type, qualifiers);
    }

    @Override
    public Exhaustible pool(String name) {
        return overloads.get().pool(name);
    }

    @Override
    public Exhaustible workerPool() {
        return overloads.get().workerPool();
    }

    @Override
    public EventLoops eventLoops() {
        return overloads.get().eventLoops();
    }

    @Override
    public Directory directory(Path directory) {
        return overloads.get().directory(directory);
    }

    @Override
    public Host host(String name) {
        return overloads.get().host(name);
    }

    @Override
    public Set<String> targetNames() {
        return targets.all().stream().map(ProxiedTarget::name).collect(Collectors.toCollection(TreeSet::new));
    }
}
