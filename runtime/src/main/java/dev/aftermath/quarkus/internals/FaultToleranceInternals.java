package dev.aftermath.quarkus.internals;

import io.quarkus.arc.Arc;
import io.quarkus.smallrye.faulttolerance.runtime.QuarkusFaultToleranceOperationProvider;
import io.smallrye.faulttolerance.config.FaultToleranceOperation;
import io.smallrye.faulttolerance.core.circuit.breaker.CircuitBreaker;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class FaultToleranceInternals {
    /** A guarded method. Its annotations give the values after config overrides. */
    public record Operation(Class<?> bean, String method, List<Class<?>> parameters, List<Annotation> annotations) {}

    private FaultToleranceInternals() {}

    /** Closes a breaker that a probe has heard of. */
    public static void reset(Object breaker) {
        ((CircuitBreaker<?>) breaker).reset();
    }

    public static List<Operation> operations() {
        return Arc.container()
                .select(QuarkusFaultToleranceOperationProvider.class)
                .get()
                .getOperationCache()
                .values()
                .stream()
                .map(FaultToleranceInternals::describe)
                .toList();
    }

    private static Operation describe(FaultToleranceOperation operation) {
        return new Operation(
                operation.getBeanClass(),
                operation.getMethodDescriptor().name,
                List.of(operation.getParameterTypes()),
                Stream.<@Nullable Annotation>of(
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
                        .toList());
    }
}
