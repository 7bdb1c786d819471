package dev.aftermath.quarkus.client.restclient;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.schema.JavaTypes;
import dev.aftermath.sandbox.schema.Schema;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.Stream;

/** Describes an API by what a REST Client's methods send, and what they return. */
final class InterfaceApi {
    private static final Set<String> WRAPPERS = Set.of(
            "io.smallrye.mutiny.Uni",
            "java.util.concurrent.CompletionStage",
            "java.util.concurrent.CompletableFuture",
            "org.jboss.resteasy.reactive.RestResponse");
    // The client hands these the reply as it is.
    private static final Set<String> UNTYPED =
            Set.of("void", "java.lang.Void", "java.lang.String", "[B", "[C", "io.smallrye.mutiny.Multi");

    private InterfaceApi() {}

    static Api of(Class<?> client, ObjectMapper applicationJson) {
        ObjectMapper json = mapperOf(client, applicationJson);
        JavaTypes types = new JavaTypes(json);
        return Api.of(RestOperations.declaredBy(client).stream()
                // Reflection lists methods in no fixed order.
                .sorted(comparing(declared -> declared.method().toString()))
                .map(declared -> {
                    JavaType returned = returned(declared.method(), json);
                    Schema reply =
                            UNTYPED.contains(returned.getRawClass().getName()) ? Schema.ANY : types.schemaOf(returned);
                    return Operation.plain(
                            declared.operation().method(), declared.operation().path(), reply);
                })
                .toList());
    }

    private static JavaType returned(Method method, ObjectMapper json) {
        JavaType type = json.constructType(method.getGenericReturnType());
        while (WRAPPERS.contains(type.getRawClass().getName())) {
            type = type.containedTypeOrUnknown(0);
        }
        return type;
    }

    /** The mapper that a method with {@code @ClientObjectMapper} gives this client, or else the application's. */
    private static ObjectMapper mapperOf(Class<?> client, ObjectMapper applicationJson) {
        for (Method method : client.getDeclaredMethods()) {
            if (Stream.of(method.getAnnotations())
                    .anyMatch(each -> each.annotationType().getSimpleName().equals("ClientObjectMapper"))) {
                Object[] arguments =
                        method.getParameterCount() == 0 ? new Object[0] : new Object[] {applicationJson.copy()};
                try {
                    method.setAccessible(true);
                    return (ObjectMapper) method.invoke(null, arguments);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(
                            "The sandbox can't get its client's mapper from " + method + ".", e);
                }
            }
        }
        return applicationJson;
    }
}
