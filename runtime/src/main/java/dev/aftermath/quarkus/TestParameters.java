package dev.aftermath.quarkus;

import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ArcContainer;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a test's method can take as a parameter. Types go by name, since a {@code @QuarkusTest} has a class loader of its own. */
public final class TestParameters {
    private static final List<Class<?>> TYPES = List.of(Faults.class, Effects.class, Explorer.class);

    private TestParameters() {}

    public static boolean includes(Class<?> type) {
        return TYPES.stream().anyMatch(ours -> ours.getName().equals(type.getName()));
    }

    /** Whether a test class, or one that is nested in it, has a method that takes any of them. */
    public static boolean areTakenWithin(Class<?> test) {
        return TYPES.stream().anyMatch(type -> takes(test, type))
                || ancestry(test)
                        .flatMap(each -> Stream.of(each.getDeclaredClasses()))
                        // JUnit nests only inner classes. One that extends the class around it would be nested in
                        // itself.
                        .filter(nested -> !Modifier.isStatic(nested.getModifiers())
                                && !nested.getEnclosingClass().isAssignableFrom(nested))
                        .anyMatch(TestParameters::areTakenWithin);
    }

    /** Whether a test class, or one around it, declares or inherits a method with such a parameter. */
    static boolean takes(Class<?> test, Class<?> type) {
        return Stream.<Class<?>>iterate(test, Objects::nonNull, Class::getEnclosingClass)
                .flatMap(TestParameters::ancestry)
                .flatMap(each -> Stream.of(each.getDeclaredMethods()))
                .flatMap(method -> Stream.of(method.getParameterTypes()))
                .anyMatch(parameter -> parameter.getName().equals(type.getName()));
    }

    private static Stream<Class<?>> ancestry(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.<Class<?>>ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(TestParameters::ancestry));
    }

    /** The value of a parameter in a {@code @QuarkusTest}. */
    public static Object bean(Class<?> type, Class<?> test) {
        ArcContainer beans = Arc.container();
        if (beans == null || !beans.instance(TestRun.class).isAvailable()) {
            throw new IllegalStateException(
                    test.getSimpleName() + " takes " + type.getSimpleName()
                            + ", which needs a @QuarkusTest or a @QuarkusIntegrationTest in which quarkus.aftermath.enabled isn't false.");
        }
        return type == Effects.class
                ? beans.instance(EffectsDemand.class).get().effectsFor(test)
                : beans.instance(type).get();
    }
}
