package dev.aftermath.junit;

import dev.aftermath.quarkus.TestRun;
import io.quarkus.arc.Arc;
import io.quarkus.test.junit.callback.QuarkusTestAfterEachCallback;
import io.quarkus.test.junit.callback.QuarkusTestBeforeEachCallback;
import io.quarkus.test.junit.callback.QuarkusTestMethodContext;
import java.lang.reflect.Method;
import java.util.Optional;

/** Runs around every {@code @QuarkusTest}, found as a service. It does nothing where Aftermath is switched off. */
public final class GuardCallbacks implements QuarkusTestBeforeEachCallback, QuarkusTestAfterEachCallback {

    @Override
    public void beforeEach(QuarkusTestMethodContext context) {
        testRun()
                .ifPresent(run -> run.begin(
                        name(context.getTestMethod()), context.getTestInstance().getClass()));
    }

    @Override
    public void afterEach(QuarkusTestMethodContext context) {
        testRun().ifPresent(run -> run.end(name(context.getTestMethod())));
    }

    /** A {@code @QuarkusIntegrationTest} has no container in this JVM. */
    private static Optional<TestRun> testRun() {
        return Optional.ofNullable(Arc.container())
                .map(container -> container.instance(TestRun.class).get());
    }

    static String name(Method test) {
        return test.getDeclaringClass().getSimpleName() + "." + test.getName();
    }
}
