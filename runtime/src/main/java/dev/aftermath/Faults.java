package dev.aftermath;

import jakarta.enterprise.inject.Instance;
import java.lang.annotation.Annotation;
import java.nio.file.Path;
import java.util.Set;

/** Breaks the application's dependencies. Inject it into a {@code @QuarkusTest}, or take it as a parameter of a test method; faults still open end with the test. */
public interface Faults {

    /** The dependency behind the bean that the application injects with this type and these qualifiers. */
    Target target(Class<?> type, Annotation... qualifiers);

    /** The dependency behind the bean that this instance resolves to. */
    Target target(Instance<?> instance);

    /** The dependency with this name, such as {@code rest-client:inventory}. */
    Target target(String name);

    /** The calls that one method of a client makes: {@code faults.target(PaymentClient::charge)}. */
    <T> Endpoint target(ClientMethod.Of0<T> method);

    <T, A> Endpoint target(ClientMethod.Of1<T, A> method);

    <T, A, B> Endpoint target(ClientMethod.Of2<T, A, B> method);

    <T, A, B, C> Endpoint target(ClientMethod.Of3<T, A, B, C> method);

    <T, A, B, C, D> Endpoint target(ClientMethod.Of4<T, A, B, C, D> method);

    <T, A, B, C, D, E> Endpoint target(ClientMethod.Of5<T, A, B, C, D, E> method);

    <T, A, B, C, D, E, F> Endpoint target(ClientMethod.Of6<T, A, B, C, D, E, F> method);

    /** Every proxied dependency at once. A fault on it has struck when it struck on any of them. */
    Target all();

    /** The connection pool that the application injects with this type and these qualifiers: a {@code DataSource} or a reactive {@code Pool}. */
    Exhaustible pool(Class<?> type, Annotation... qualifiers);

    /** The connection pool with this name, such as {@code datasource:audit:pool}. */
    Exhaustible pool(String name);

    /** The threads that run blocking endpoints. */
    Exhaustible workerPool();

    EventLoops eventLoops();

    Directory directory(Path directory);

    Host host(String name);

    /** The names that {@link #target(String)} accepts, sorted. */
    Set<String> targetNames();
}
