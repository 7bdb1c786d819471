package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Direction;
import dev.aftermath.Moment;
import dev.aftermath.fault.Selection;
import io.netty.buffer.PooledByteBufAllocator;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The proxy under loads that are too heavy for the ordinary tests. Each run fails if a byte or a connection is lost. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayStressBenchmark {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long MIB = 1 << 20;

    @AutoClose
    private final Origin origin = new Origin();

    @AutoClose
    private final Relay relay = Relay.http(origin.port());

    private static final List<Function<Selection, ActiveFault>> LOSSLESS_FAULTS = List.of(
            Selection::hangs,
            Selection::holds,
            Selection::silencesOpenConnections,
            target -> target.hangs(Moment.afterBytes(70_001)),
            target -> target.slow(Duration.ofMillis(3)),
            target -> target.latency(Duration.ofMillis(2), Duration.ofMillis(1), Direction.BOTH),
            target -> target.bandwidth(5 * MIB, Direction.BOTH),
            target -> target.slice(1021, Duration.ZERO, Direction.BOTH));

    private static void report(String format, Object... figures) {
        System.out.printf(Locale.ROOT, "%nStress: " + format + "%n", figures);
    }

    private static void pause(long micros) {
        LockSupport.parkNanos(micros * 1000);
    }

    private static void awaitThat(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as(what).isPositive();
            pause(5_000);
        }
    }

    private void awaitAllClosed() {
        awaitThat("every connection closes", () -> relay.openConnections() == 0 && origin.openConnections() == 0);
    }

    /** Waits until back-pressure has stopped the origin. */
    private void awaitStall() {
        long before;
        do {
            before = origin.sent();
            pause(100_000);
        } while (before == 0 || origin.sent() != before);
    }

    private static long bufferBytes() {
        return PooledByteBufAllocator.DEFAULT.pinnedDirectMemory() + PooledByteBufAllocator.DEFAULT.pinnedHeapMemory();
    }

    private static long heapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void aThousandFaultSwitchesLoseNoByte() {
        AtomicBoolean switching = new AtomicBoolean(true);
        AtomicInteger replies = new AtomicInteger();
        List<CompletableFuture<Void>> traffic = IntStream.range(0, 4)
                .mapToObj(seed -> CompletableFuture.runAsync(
                        () -> {
                            Random lengths = new Random(seed);
                            try (Caller caller = new Caller(relay.port())) {
                                while (switching.get()) {
                                    caller.ask(lengths.nextInt(1_000_000)).verifyReply(() -> {});
                                    replies.incrementAndGet();
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        awaitThat("traffic flows", () -> replies.get() >= 8);

        Random random = new Random(7);
        try {
            for (int i = 0; i < 1000; i++) {
                try (ActiveFault fault =
                        LOSSLESS_FAULTS.get(i % LOSSLESS_FAULTS.size()).apply(relay.target())) {
                    fault.awaitStrike(PATIENCE);
                    pause(random.nextInt(2000));
                }
            }
        } finally {
            switching.set(false);
        }

        assertThat(traffic).allSatisfy(caller -> assertThat(caller).succeedsWithin(PATIENCE));
        report(
                "1,000 faults struck and ended under %,d replies (%,d MiB), whose checksums all match",
                replies.get(), origin.sent() / MIB);
    }

    @Test
    void aGigabyteReachesASlowReaderInFlatMemory() {
        long heap = heapBytes();
        long buffers = bufferBytes();
        AtomicLong peak = new AtomicLong();
        AtomicInteger reads = new AtomicInteger();
        AtomicLong heapMidway = new AtomicLong();

        try (Caller caller = new Caller(relay.port()).ask(1024 * MIB)) {
            awaitStall();
            caller.verifyReply(() -> {
                peak.accumulateAndGet(bufferBytes() - buffers, Math::max);
                if (reads.incrementAndGet() == 3000) {
                    heapMidway.set(heapBytes() - heap);
                }
                pause(1000);
            });
        }

        assertThat(reads).hasValueGreaterThan(3000);
        assertThat(peak.get() + heapMidway.get()).isLessThan(64 * MIB);
        report(
                "1 GiB reached a slow reader whole; buffers grew by at most %.1f MiB, and the heap by %.1f MiB",
                peak.get() / (double) MIB, heapMidway.get() / (double) MIB);
    }

    @Test
    void twoThousandConnectionsAreServedAtOnce() {
        List<Caller> callers = Stream.generate(() -> new Caller(relay.port()).ask(10_000))
                .limit(2000)
                .toList();
        callers.forEach(caller -> caller.verifyReply(() -> {}));
        assertThat(List.of(relay.openConnections(), origin.openConnections())).containsOnly(2000);

        ActiveFault hang = relay.target().hangs();
        callers.forEach(caller -> caller.ask(10_000));
        awaitThat("every call hangs", () -> hang.strikes() == 2000);
        hang.close();

        callers.forEach(caller -> caller.verifyReply(() -> {}));
        callers.forEach(Caller::close);
        awaitAllClosed();
        report("2,000 connections were served, hung and served again at once, and all closed");
    }

    @Test
    void abandonedDownloadsLeakNothing() {
        try (Leaks leaks = new Leaks()) {
            for (int i = 0; i < 2000; i++) {
                Optional<ActiveFault> fault = Optional.of(i % 4)
                        .filter(kind -> kind > 0)
                        .map(kind -> switch (kind) {
                            case 1 -> relay.target().hangs(Moment.afterBytes(1000));
                            case 2 -> relay.target().bandwidth(MIB, Direction.DOWNSTREAM);
                            default -> relay.target().slice(100, Duration.ofMillis(1), Direction.DOWNSTREAM);
                        });
                try (Caller caller = new Caller(relay.port())) {
                    caller.ask(i % 2 == 0 ? 8 * MIB : MIB).receive();
                }
                fault.ifPresent(ActiveFault::close);
            }
            awaitAllClosed();

            assertThat(leaks.found()).isEmpty();
        }
        report("2,000 abandoned downloads left no connection open, and Netty's paranoid detector found no leak");
    }

    @Test
    void faultsComeAndGoWhileTheClientIsNotReading() {
        try (Caller caller = new Caller(relay.port()).ask(256 * MIB)) {
            awaitStall();
            long slowest = 0;
            for (Function<Selection, ActiveFault> fault : LOSSLESS_FAULTS) {
                long start = System.nanoTime();
                fault.apply(relay.target()).close();
                slowest = Math.max(slowest, System.nanoTime() - start);
            }
            assertThat(origin.sent()).isLessThan(256 * MIB);

            caller.verifyReply(() -> {});
            report(
                    "%d faults were applied and ended while the client wasn't reading, the slowest in %.1f ms; 256 MiB then came whole",
                    LOSSLESS_FAULTS.size(), slowest / 1e6);
        }
    }

    @Test
    void heldDataIsDeliveredWhole() {
        List<Function<Selection, ActiveFault>> holding = List.of(
                Selection::holds,
                target -> target.hangs(Moment.afterBytes(1001)),
                target -> target.slow(Duration.ofHours(1)));
        for (Function<Selection, ActiveFault> fault : holding) {
            ActiveFault held = fault.apply(relay.target());
            long before = origin.sent();
            try (Caller caller = new Caller(relay.port()).ask(100 * MIB)) {
                held.awaitStrike(PATIENCE);
                awaitStall();
                assertThat(origin.sent() - before).isLessThan(100 * MIB);
                held.close();
                caller.verifyReply(() -> {});
            }
        }
        report("100 MiB that were held, hung and delayed came whole each time the fault ended");
    }
}
