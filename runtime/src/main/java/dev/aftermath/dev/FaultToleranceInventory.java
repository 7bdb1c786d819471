package dev.aftermath.dev;

import static java.util.stream.Collectors.joining;

import io.quarkus.smallrye.faulttolerance.runtime.QuarkusFaultToleranceOperationProvider;
import io.smallrye.faulttolerance.config.FaultToleranceOperation;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks SmallRye Fault Tolerance itself, whose annotation instances give the values after config overrides. */
@Singleton
class FaultToleranceInventory implements Inventory.Source {

    private final QuarkusFaultToleranceOperationProvider operations;

    FaultToleranceInventory(QuarkusFaultToleranceOperationProvider operations) {
        this.operations = operations;
    }

    @Override
    public List<Inventory.Protection> protections() {
        return operations.getOperationCache().values().stream()
                .map(FaultToleranceInventory::describe)
                .filter(protection -> !protection.annotations().isEmpty())
                .distinct()
                .toList();
    }

    private static Inventory.Protection describe(FaultToleranceOperation operation) {
        String owner = operation.getBeanClass().getName().replace("$$CDIWrapper", "");
        String parameters = Arrays.stream(operation.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(joining(", ", "(", ")"));
        List<String> annotations = Stream.<@Nullable Annotation>of(
                        operation.getTimeout(),
                        operation.getRetry(),
                        operation.getExponentialBackoff(),
                        operation.getFibonacciBackoff(),
                        operation.getCircuitBreaker(),
                        operation.getBulkhead(),
                        operation.getRateLimit(),
                        operation.getFallback(),
                        operation.getApplyGuard())
                .filter(Objects::nonNull)
                .map(FaultToleranceInventory::describe)
                .toList();
        return new Inventory.Protection(owner + "#" + operation.getMethodDescriptor().name + parameters, annotations);
    }

    private static String describe(Annotation annotation) {
        StringJoiner text =
                new StringJoiner(", ", "@" + annotation.annotationType().getSimpleName() + "(", ")");
        for (Method member : Arrays.stream(annotation.annotationType().getDeclaredMethods())
                .sorted(Comparator.comparing(Method::getName))
                .toList()) {
            try {
                Object value = member.invoke(annotation);
                text.add(member.getName() + "="
                        + (value instanceof Object[] values ? Arrays.toString(values) : value)
                                .toString()
                                .replace("class ", ""));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Can't read " + member, e);
            }
        }
        return text.toString();
    }
}
