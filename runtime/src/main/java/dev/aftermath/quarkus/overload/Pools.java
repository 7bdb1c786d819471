package dev.aftermath.quarkus.overload;

import io.quarkus.arc.InjectableInstance;
import io.quarkus.arc.InstanceHandle;
import jakarta.enterprise.inject.spi.Bean;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A bean that knows one library's connection pools. A build step adds it where the application has that library. */
interface Pools {
    /**
     * One pool.
     *
     * @param types what the application may inject it as
     * @param exhaustion makes the fault, and starts the pool if it has to
     */
    record Named(String name, Bean<?> bean, Predicate<Class<?>> types, Supplier<Overload> exhaustion) {}

    /** Those that are active. */
    List<Named> all();

    /** The names of the pools that the explorer can fault, by what their probe gives as its subject. */
    default Map<Object, String> lenders() {
        return Map.of();
    }

    static <T> Stream<InstanceHandle<T>> active(InjectableInstance<T> beans) {
        return StreamSupport.stream(beans.handles().spliterator(), false)
                .filter(handle -> handle.getBean().isActive());
    }

    /** A datasource's qualifier holds its name. The default one has no such qualifier. */
    static <Q extends Annotation> String name(
            Bean<?> bean, Class<Q> qualifier, Function<Q, String> value, String kind) {
        return "datasource:"
                + bean.getQualifiers().stream()
                        .filter(qualifier::isInstance)
                        .map(qualifier::cast)
                        .map(value)
                        .findFirst()
                        .orElse("<default>")
                + ":" + kind;
    }
}
