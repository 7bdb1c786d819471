package dev.aftermath.benchmarks;

import dev.aftermath.junit.GuardCallbacks;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.callback.QuarkusTestMethodContext;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** The callbacks around a test, with a datasource to flush and four sandboxes to empty. {@link RelayBenchmark} has the cost of a call. */
@QuarkusTest
class QuietTestBenchmark {
    @Test
    void addedToATest(TestInfo info) {
        GuardCallbacks callbacks = new GuardCallbacks();
        QuarkusTestMethodContext test = new QuarkusTestMethodContext(
                this, List.of(), info.getTestMethod().orElseThrow(), null);
        new Slices()
                .add("that applies no fault (goal 1 ms)", () -> {
                    // This test has begun already, so each round ends it first.
                    callbacks.afterEach(test);
                    callbacks.beforeEach(test);
                    return 1;
                })
                .run("Added to a test");
    }
}
