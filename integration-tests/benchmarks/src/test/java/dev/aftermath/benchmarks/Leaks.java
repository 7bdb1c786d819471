package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.AbstractByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Has Netty's paranoid detector track every buffer until it is closed. */
final class Leaks implements AutoCloseable {
    private static final String CANARY = "canary";

    private final ResourceLeakDetector.Level before = ResourceLeakDetector.getLevel();
    private final List<String> reports = new CopyOnWriteArrayList<>();

    Leaks() {
        try {
            // The detector of buffers takes a listener, but isn't public.
            Field detector = AbstractByteBuf.class.getDeclaredField("leakDetector");
            detector.setAccessible(true);
            ((ResourceLeakDetector<?>) detector.get(null)).setLeakListener((type, records) -> reports.add(records));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
    }

    /** Leaks one buffer on purpose, and collects until that is reported, so that an empty list means something. */
    List<String> found() {
        PooledByteBufAllocator.DEFAULT.directBuffer(1).touch(CANARY);
        int roundsAfterCanary = 0;
        for (int round = 0; round < 200 && roundsAfterCanary < 5; round++) {
            System.gc();
            // The detector reports when it next tracks a buffer.
            PooledByteBufAllocator.DEFAULT.directBuffer(1).release();
            roundsAfterCanary += reports.stream().anyMatch(report -> report.contains(CANARY)) ? 1 : 0;
        }
        assertThat(roundsAfterCanary)
                .as("the detector reports a leak made on purpose")
                .isPositive();
        return reports.stream().filter(report -> !report.contains(CANARY)).toList();
    }

    @Override
    public void close() {
        ResourceLeakDetector.setLevel(before);
    }
}
