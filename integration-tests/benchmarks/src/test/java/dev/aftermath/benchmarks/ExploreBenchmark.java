package dev.aftermath.benchmarks;

import dev.aftermath.Explorer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

/** Whole explorations, their reports included. Each must come out safe. */
@QuarkusTest
class ExploreBenchmark {
    @Inject
    Explorer explorer;

    @Inject
    Checkout checkout;

    @Test
    void trialsPerSecond() {
        new Slices()
                .add("default options (goal 400)", () -> checkout.explore(explorer))
                .add("exhaustive", () -> checkout.explore(explorer.exhaustive()))
                .add("without the check of recovery", () -> checkout.explore(explorer.ignoring("no_recovery")))
                .run("Exploration trials, three calls, depth 2");
    }
}
