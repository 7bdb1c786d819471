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
                .add(
                        "with no races or crashes",
                        () -> checkout.explore(explorer.without("overlaps", "races", "crashes")))
                .run("Exploration trials, three calls, depth 2");
    }
}
