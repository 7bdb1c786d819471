package dev.aftermath.dev;

import static java.util.stream.Collectors.joining;

import dev.aftermath.quarkus.internals.FaultToleranceInternals;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Asks SmallRye Fault Tolerance itself, whose annotation instances give the values after config overrides. */
@Singleton
class FaultToleranceInventory implements Inventory.Source {

    @Override
    public List<Inventory.Protection> protections() {
        return FaultToleranceInternals.operations().stream()
                .map(FaultToleranceInventory::describe)
                .filter(protection -> !protection.annotations().isEmpty())
                .distinct()
                .toList();
    }

    private static Inventory.Protection describe(FaultToleranceInternals.Operation operation) {
        String owner = operation.bean().getName().replace("$$CDIWrapper", "");
        String parameters =
                operation.parameters().stream().map(Class::getSimpleName).collect(joining(", ", "(", ")"));
        List<String> annotations = operation.annotations().stream()
                .map(FaultToleranceInventory::describe)
                .toList();
        return new Inventory.Protection(owner + "#" + operation.method() + parameters, annotations);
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
