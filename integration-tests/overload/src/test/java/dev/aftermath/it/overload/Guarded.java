package dev.aftermath.it.overload;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.quarkus.TestRun;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Ends the running test's faults as JUnit's callback would, to see what the guard says. */
@Singleton
class Guarded {
    @Inject
    TestRun run;

    Throwable endOf(org.junit.jupiter.api.TestInfo test) {
        return catchThrowable(() -> run.end(test.getTestClass().orElseThrow().getSimpleName() + "."
                + test.getTestMethod().orElseThrow().getName()));
    }
}
