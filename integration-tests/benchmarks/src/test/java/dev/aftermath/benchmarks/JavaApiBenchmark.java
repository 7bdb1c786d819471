package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each feature as a test calls it, on inputs that grow tenfold. */
@QuarkusTest
class JavaApiBenchmark {
    private static final int CALLS_PER_ORDER = 3;

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    @Inject
    Checkout checkout;

    @Test
    void afterManyCalls() {
        int orders = 0;
        for (int calls : List.of(30, 3_000, 30_000)) {
            while (orders * CALLS_PER_ORDER < calls) {
                checkout.order("order-" + orders++);
            }
            System.out.printf(Locale.ROOT, "%nJava API, after %,d calls with an effect each%n", calls);
            time(
                    "traffic().count()",
                    21,
                    () -> assertThat(faults.target(Checkout.Shop::create)
                                    .traffic()
                                    .count())
                            .isGreaterThanOrEqualTo(calls));
            time(
                    "effects.of(client)",
                    21,
                    () -> assertThat(effects.of(Checkout.Shop.class).size()).isEqualTo(calls));
            time("effects.assertNoViolations()", 21, effects::assertNoViolations);
            time("a fault applied, struck and cleaned up", 21, () -> {
                try (var refusal = faults.target(Checkout.Shop.class).http().respondsWith(503)) {
                    assertThat(checkout.order("refused")).isEqualTo(Claim.UNKNOWN);
                }
            });
        }
    }

    @Test
    void exploringLongerOperations() {
        System.out.printf("%nJava API, a whole exploration at depth 1%n");
        for (int orders : List.of(1, 10)) {
            time(
                    "an operation of " + orders * CALLS_PER_ORDER + " calls",
                    3,
                    () -> explorer.depth(1)
                            .explore(trial -> IntStream.range(0, orders)
                                            .allMatch(order ->
                                                    checkout.order(trial.id() + "-" + order) == Claim.SUCCEEDED)
                                    ? Claim.SUCCEEDED
                                    : Claim.UNKNOWN)
                            .assertSafe());
        }
    }

    private static void time(String name, int runs, Runnable feature) {
        double millis = Slices.median(Stream.generate(() -> {
                    long start = System.nanoTime();
                    feature.run();
                    return (System.nanoTime() - start) / 1e6;
                })
                .limit(runs));
        System.out.printf(Locale.ROOT, "  %-42s %10.2f ms%n", name, millis);
    }
}
