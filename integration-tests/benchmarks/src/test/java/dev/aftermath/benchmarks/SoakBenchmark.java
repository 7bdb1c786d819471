package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import dev.aftermath.it.support.Usage;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Long use ends with threads, sockets and heap where they began. Each step is a test, as a test keeps its history until it ends. */
@QuarkusTest
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SoakBenchmark {
    private static final int ROUNDS = 10_000;
    private static final int WARM_UP = 2_000;
    private static final List<Function<Target, ActiveFault>> FAULTS = List.of(
            Target::losesReply,
            Target::deliversLate,
            Target::deliversTwice,
            Target::diesMidRequest,
            Target::closes,
            Target::unavailable,
            target -> target.slow(Duration.ofMillis(1)),
            target -> target.http().respondsWith(503),
            target -> target.http().commitsThenRespondsWith(504));

    private static Usage before;

    @Inject
    Faults faults;

    @Inject
    Explorer explorer;

    @Inject
    Checkout checkout;

    @Test
    @Order(1)
    void warmUp() {
        trialsAndWindows(WARM_UP);
    }

    @Test
    @Order(2)
    void soak() {
        before = Usage.now();
        trialsAndWindows(ROUNDS);
    }

    @Test
    @Order(3)
    void nothingIsLeft() {
        Usage after = Usage.now();
        System.out.printf(
                "%nSoak, %d trials and as many fault windows%n  before %s%n  after  %s%n", ROUNDS, before, after);
        after.assertNoMoreThan(before);
    }

    private void trialsAndWindows(int rounds) {
        long trials = 0;
        while (trials < rounds) {
            trials += checkout.explore(explorer);
        }
        Target shop = faults.target(Checkout.Shop.class);
        for (int i = 0; i < rounds; i++) {
            try (ActiveFault fault = FAULTS.get(i % FAULTS.size()).apply(shop)) {
                checkout.order("order-" + i);
            }
            assertThat(checkout.order("order-" + i)).isEqualTo(Claim.SUCCEEDED);
        }
    }
}
