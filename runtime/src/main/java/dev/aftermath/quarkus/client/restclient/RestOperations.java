package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.history.PathTemplate;
import dev.aftermath.protocol.http.HttpProtocol;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the operations of a REST Client from its Jakarta REST annotations. */
final class RestOperations {

    private RestOperations() {}

    /** An operation, with the method that makes it. */
    record Declared(HttpProtocol.Operation operation, Method method) {}

    static List<HttpProtocol.Operation> of(Class<?> client) {
        return declaredBy(client).stream().map(Declared::operation).toList();
    }

    static List<Declared> declaredBy(Class<?> client) {
        List<Declared> operations = new ArrayList<>();
        collect(root(client), client, new HashSet<>(), operations);
        return operations;
    }

    private static void collect(String prefix, Class<?> resource, Set<Class<?>> enclosing, List<Declared> operations) {
        if (!enclosing.add(resource)) {
            return;
        }
        for (Method method : resource.getMethods()) {
            Optional<HttpProtocol.Operation> operation = of(prefix, method);
            operation.ifPresent(found -> operations.add(new Declared(found, method)));
            if (operation.isEmpty()
                    && method.isAnnotationPresent(Path.class)
                    && method.getReturnType().isInterface()) {
                collect(prefix + path(method), method.getReturnType(), enclosing, operations);
            }
        }
        enclosing.remove(resource);
    }

    /** Nothing for a method that makes no request by itself: a default method, or a sub-resource's locator. */
    static Optional<HttpProtocol.Operation> of(String prefix, Method method) {
        return Arrays.stream(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(verb ->
                        template(prefix + path(method)).map(path -> new HttpProtocol.Operation(verb.value(), path)));
    }

    /** A path that we can't read must not stop the application. Its calls go by their concrete paths. */
    private static Optional<PathTemplate> template(String path) {
        try {
            return Optional.of(new PathTemplate(path));
        } catch (IllegalArgumentException unreadable) {
            return Optional.empty();
        }
    }

    /** As in Quarkus's scanner, an interface with no {@code @Path} on itself or its own methods takes its parent's. */
    static String root(Class<?> client) {
        if (client.isAnnotationPresent(Path.class)
                || Arrays.stream(client.getDeclaredMethods())
                        .anyMatch(method -> method.isAnnotationPresent(Path.class))) {
            return path(client);
        }
        return Arrays.stream(client.getInterfaces())
                .map(RestOperations::root)
                .filter(path -> !path.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String path(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : "/" + path.value();
    }
}
