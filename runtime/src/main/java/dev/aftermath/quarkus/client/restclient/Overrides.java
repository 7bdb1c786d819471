package dev.aftermath.quarkus.client.restclient;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Overrides a method of one of Vert.x's interfaces, whose other methods are many and differ between its versions. */
final class Overrides {
    private Overrides() {}

    static <T> T ofGetter(Class<T> type, T delegate, String name, @Nullable Object value) {
        return of(
                type,
                delegate,
                method -> method.getName().equals(name) && method.getParameterCount() == 0,
                none -> value);
    }

    static <T> T of(
            Class<T> type, T delegate, Predicate<Method> overridden, Function<List<Object>, @Nullable Object> body) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (overridden.test(method)) {
                        return body.apply(arguments == null ? List.of() : List.of(arguments));
                    }
                    try {
                        return method.invoke(delegate, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
