package dev.aftermath.junit;

import dev.aftermath.quarkus.TestParameters;
import dev.aftermath.quarkus.packaged.PackagedRun;
import io.quarkus.test.junit.IntegrationTestExtensionState;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import io.quarkus.test.junit.QuarkusTestExtensionState;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Gives a test's methods their {@code Faults}, {@code Effects} and {@code Explorer}. A {@code @QuarkusIntegrationTest} that
 * takes one gets an application behind proxies, and the guard. Any other is launched by Quarkus as always.
 *
 * <p>JUnit finds it as a service. Where its detection of extensions is off, name it in an {@code @ExtendWith} above
 * Quarkus's annotation.
 */
public final class AftermathExtension
        implements TestInstancePreConstructCallback,
                BeforeAllCallback,
                BeforeEachCallback,
                AfterEachCallback,
                ParameterResolver {
    private static final ExtensionContext.Namespace OURS = ExtensionContext.Namespace.create(AftermathExtension.class);

    /** Where one instance serves the whole class, Quarkus launches the application as soon as that is made. */
    @Override
    public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context)
            throws IOException {
        beforeAll(context);
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        Class<?> test = context.getRequiredTestClass();
        if (!AnnotationSupport.isAnnotated(test, QuarkusIntegrationTest.class)
                || usesAftermath(context).isPresent()) {
            return;
        }
        boolean uses = TestParameters.areTakenWithin(test);
        context.getStore(OURS).put(Boolean.class, uses);
        if (uses != PackagedLauncher.running().isPresent()) {
            stopApplication(context);
        }
        if (uses) {
            // JUnit closes it after the class.
            context.getStore(OURS).put(PackagedLauncher.class, PackagedLauncher.select());
        }
    }

    /** Nothing outside a {@code @QuarkusIntegrationTest}. */
    private static Optional<Boolean> usesAftermath(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(OURS).get(Boolean.class, Boolean.class));
    }

    /** Quarkus keeps one application for all classes with the same profile, and launches another where it finds none. */
    private static void stopApplication(ExtensionContext context) throws IOException {
        ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        String key = QuarkusTestExtensionState.class.getName();
        if (store.get(key) instanceof IntegrationTestExtensionState application) {
            store.remove(key);
            application.close();
        }
    }

    private static Optional<PackagedRun> run(ExtensionContext context) {
        return usesAftermath(context).orElse(false) ? PackagedLauncher.running() : Optional.empty();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        run(context)
                .ifPresent(run -> run.beginTest(
                        GuardCallbacks.name(context.getRequiredTestMethod()), context.getRequiredTestClass()));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        run(context).ifPresent(run -> run.endTest(GuardCallbacks.name(context.getRequiredTestMethod())));
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getDeclaringExecutable() instanceof Method
                && TestParameters.includes(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        Class<?> test = context.getRequiredTestClass();
        if (usesAftermath(context).isEmpty()) {
            return bean(type, test);
        }
        return run(context)
                .orElseThrow(
                        () -> new ParameterResolutionException(test.getSimpleName() + " takes " + type.getSimpleName()
                                + ", but Aftermath didn't launch its application. It can't stand before one that is reached by"
                                + " quarkus.http.test-host or started by a run command. Where AftermathExtension is named in @ExtendWith,"
                                + " that must come before @QuarkusIntegrationTest."))
                .parameter(type, test);
    }

    /** A {@code @QuarkusTest} and its beans are in another class loader than this extension. */
    private static Object bean(Class<?> type, Class<?> test) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(test.getClassLoader());
        try {
            return Class.forName(TestParameters.class.getName(), true, test.getClassLoader())
                    .getMethod("bean", Class.class, Class.class)
                    .invoke(null, type, test);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException thrown ? thrown.getTargetException() : e;
            throw new ParameterResolutionException(String.valueOf(cause.getMessage()), cause);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
