package dev.aftermath.dev;

import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.client.restclient.RestClientTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.quarkus.arc.Arc;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** What an agent needs to form hypotheses: the application's protections as they are configured, its targets, and the gaps. */
@Singleton
class Inventory {

    /** A bean that knows one library's protections. */
    interface Source {
        List<Protection> protections();
    }

    /** A method, and each of its annotations with the values in force, such as {@code @Timeout(value=2, unit=SECONDS)}. */
    record Protection(String method, List<String> annotations) {}

    /** {@code types} are those that {@code faults.target(...)} accepts for it. */
    record TargetEntry(String name, String protocol, List<String> types, List<String> operations) {}

    record Listing(List<Protection> faultTolerance, List<TargetEntry> targets, List<String> clientsWithoutTimeout) {}

    private final Targets targets;
    private final Instance<Source> sources;
    private final Config config;

    Inventory(Targets targets, Instance<Source> sources, Config config) {
        this.targets = targets;
        this.sources = sources;
        this.config = config;
    }

    Listing list() {
        List<Protection> protections = sources.stream()
                .flatMap(source -> source.protections().stream())
                .sorted(Comparator.comparing(Protection::method))
                .toList();
        List<Bean<?>> beans = List.copyOf(Arc.container().beanManager().getBeans(Object.class, Any.Literal.INSTANCE));
        return new Listing(
                protections,
                targets.all().stream()
                        .map(target -> new TargetEntry(
                                target.name(),
                                target.protocol().name(),
                                types(target, beans),
                                target.protocol().operations().stream().sorted().toList()))
                        .toList(),
                targets.all().stream()
                        .filter(target -> target instanceof RestClientTarget client
                                ? lacksTimeout(client, protections)
                                : target.whyLeftAlone().isEmpty()
                                        && !JdbcTarget.lacksProxy(target)
                                        && !Timeouts.isSet(target.origin(), config))
                        .map(ProxiedTarget::name)
                        .toList());
    }

    private static List<String> types(ProxiedTarget target, List<Bean<?>> beans) {
        Stream<Class<?>> injected = beans.stream()
                .flatMap(bean -> bean.getTypes().stream()
                        .filter(type -> type instanceof Class<?> raw && target.serves(raw, bean.getQualifiers()))
                        .map(type -> (Class<?>) type));
        return Stream.concat(
                        injected,
                        target instanceof RestClientTarget client ? Stream.of(client.client()) : Stream.empty())
                .map(Class::getName)
                .distinct()
                .sorted()
                .toList();
    }

    /** Neither a read timeout under its own name, nor {@code @Timeout} on its methods: it then waits Quarkus's default of 30 s. */
    private boolean lacksTimeout(RestClientTarget target, List<Protection> protections) {
        String client = target.client().getName();
        List<Protection> own = protections.stream()
                .filter(protection -> protection.method().startsWith(client + "#"))
                .toList();
        long timed = own.stream()
                .filter(protection ->
                        protection.annotations().stream().anyMatch(annotation -> annotation.startsWith("@Timeout")))
                .count();
        return config.getOptionalValue("quarkus.rest-client.\"" + client + "\".read-timeout", String.class)
                        .isEmpty()
                && timed < target.protocol().operations().size();
    }
}
