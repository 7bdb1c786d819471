package dev.aftermath.quarkus.overload;

import static java.util.stream.Collectors.joining;

import dev.aftermath.ActiveFault;
import dev.aftermath.Directory;
import dev.aftermath.EventLoops;
import dev.aftermath.Exhaustible;
import dev.aftermath.Host;
import dev.aftermath.fault.Lifecycle;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.arc.All;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Applies the faults that need no proxy, under the same lifecycle as those that do. */
@Singleton
public class Overloads {
    private final Lifecycle lifecycle;
    private final Targets targets;
    private final List<Pools> libraries;
    private final Instance<Vertx> vertx;

    Overloads(Lifecycle lifecycle, Targets targets, @All List<Pools> libraries, Instance<Vertx> vertx) {
        this.lifecycle = lifecycle;
        this.targets = targets;
        this.libraries = libraries;
        this.vertx = vertx;
    }

    public Exhaustible pool(Class<?> type, Annotation... qualifiers) {
        List<Annotation> wanted = qualifiers.length == 0 ? List.of(Default.Literal.INSTANCE) : List.of(qualifiers);
        return pool(
                Stream.concat(Arrays.stream(qualifiers), Stream.of(type.getName()))
                        .map(Object::toString)
                        .collect(joining(" ")),
                pool -> pool.types().test(type) && pool.bean().getQualifiers().containsAll(wanted));
    }

    public Exhaustible pool(String name) {
        return pool("'" + name + "'", pool -> pool.name().equals(name));
    }

    public List<String> poolNames() {
        return libraries.stream()
                .flatMap(library -> library.all().stream())
                .map(Pools.Named::name)
                .sorted()
                .toList();
    }

    private Exhaustible pool(String what, Predicate<Pools.Named> wanted) {
        List<Pools.Named> pools =
                libraries.stream().flatMap(library -> library.all().stream()).toList();
        Pools.Named found = pools.stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(what + " is not a pool. "
                        + (pools.isEmpty()
                                ? "This application has no active datasource."
                                : "The pools are: " + String.join(", ", poolNames()) + ".")));
        return () -> open(found.exhaustion().get());
    }

    public Exhaustible workerPool() {
        return () -> open(new ExhaustedWorkers());
    }

    @SuppressWarnings("deprecation") // Vert.x 4 has no other public way to its loops.
    public EventLoops eventLoops() {
        if (!vertx.isResolvable()) {
            throw new IllegalStateException("This application has no event loops to watch: it doesn't use Vert.x.");
        }
        return limit -> open(new WatchedLoops(vertx.get().nettyEventLoopGroup(), limit));
    }

    public Directory directory(Path directory) {
        return () -> open(new FullDisk(directory));
    }

    public Host host(String name) {
        return () -> open(new UnresolvableHost(name, targets));
    }

    /** Shows the explorer the requests for JDBC connections, until the result is closed. */
    /** The names of the JDBC pools, by the subjects of their probes. */
    public Map<Object, String> lenders() {
        Map<Object, String> lenders = new HashMap<>();
        libraries.forEach(library -> lenders.putAll(library.lenders()));
        return lenders;
    }

    public PoolCalls poolCalls() {
        return new PoolCalls(libraries, targets.recorder());
    }

    private ActiveFault open(Overload fault) {
        return lifecycle.open(strikes -> {
            if (lifecycle.windows().stream()
                    .anyMatch(window ->
                            window.isOpen() && window.applied().subject().equals(fault.subject()))) {
                throw new IllegalStateException("'" + fault.fault() + "' is already applied to " + fault.subject()
                        + ". Close that fault first.");
            }
            return fault.apply(strikes, targets.recorder());
        });
    }
}
