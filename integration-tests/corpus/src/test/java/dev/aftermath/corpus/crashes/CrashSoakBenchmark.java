package dev.aftermath.corpus.crashes;

import static java.util.stream.Collectors.toMap;

import dev.aftermath.Exploration;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.it.support.Usage;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Simulated crashes leave no threads, sockets or memory behind. Each step is a test, as a test keeps its history until it ends. */
@QuarkusTest
@TestProfile(CrashSoakBenchmark.NoConsumers.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CrashSoakBenchmark extends CorpusTest {
    private static final int CRASHES = 1000;

    private static Usage before;

    /** The broker is in this JVM, and keeps samples of the consumers' fetches. */
    public static class NoConsumers implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Stream.of("fragile-in", "retrying-in", "billing-in")
                    .collect(toMap(channel -> "mp.messaging.incoming." + channel + ".enabled", channel -> "false"));
        }
    }

    @Test
    @Order(1)
    void warmUp() {
        crash(CRASHES / 2);
    }

    @Test
    @Order(2)
    void soak() {
        before = Usage.now();
        long start = System.nanoTime();
        int crashes = crash(CRASHES);
        System.out.printf(
                "%nSoak, %d crashes in %d ms, with their trials%n", crashes, (System.nanoTime() - start) / 1_000_000);
    }

    @Test
    @Order(3)
    void nothingIsLeft() {
        Usage after = Usage.now();
        System.out.printf("  before %s%n  after  %s%n", before, after);
        after.assertNoMoreThan(before);
    }

    /** Each trial but the fault-free one has a crash, in which {@link Listener} gives up a port and a thread. */
    private int crash(int atLeast) {
        int crashes = 0;
        while (crashes < atLeast) {
            Exploration exploration = explorer.menu("crashes")
                    .depth(1)
                    .settleWithin(Duration.ofMillis(1))
                    .explore(post("/sagas/resuming"));
            exploration.assertSafe();
            crashes += exploration.trials() - 1;
        }
        return crashes;
    }
}
