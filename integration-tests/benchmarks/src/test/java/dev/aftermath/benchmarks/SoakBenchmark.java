package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import io.netty.buffer.PooledByteBufAllocator;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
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
    // Pools of threads and connections come and go by a few. A leak of 100 bytes a round is more than the heap's slack.
    private static final int POOL_SLACK = 4;
    private static final long HEAP_SLACK = 1_000_000;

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

    /** Sockets are among the descriptors. Netty's buffers are among the direct bytes. */
    private record Usage(int threads, long descriptors, long heapBytes, long directBytes) {
        static Usage now() {
            long heapBytes = liveHeapBytes();
            return new Usage(
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
                            .getOpenFileDescriptorCount(),
                    heapBytes,
                    PooledByteBufAllocator.DEFAULT.metric().usedDirectMemory());
        }

        /** The serial collector leaves dead objects in place, and counts them, in three full collections of four. */
        private static long liveHeapBytes() {
            long least = Long.MAX_VALUE;
            for (int i = 0; i < 4; i++) {
                ManagementFactory.getMemoryMXBean().gc();
                long used =
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
                least = Math.min(least, used);
            }
            return least;
        }
    }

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
        assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + POOL_SLACK);
        assertThat(after.descriptors()).isLessThanOrEqualTo(before.descriptors() + POOL_SLACK);
        assertThat(after.heapBytes()).isLessThanOrEqualTo(before.heapBytes() + HEAP_SLACK);
        assertThat(after.directBytes()).isLessThanOrEqualTo(before.directBytes());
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
