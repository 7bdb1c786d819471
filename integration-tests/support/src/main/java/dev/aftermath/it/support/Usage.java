package dev.aftermath.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.buffer.PooledByteBufAllocator;
import java.lang.management.ManagementFactory;

/** What this JVM holds. Sockets are among the descriptors. Netty's buffers are among the direct bytes. */
public record Usage(int threads, long descriptors, long heapBytes, long directBytes) {
    // Pools of threads and connections come and go by a few. A leak of 100 bytes a round is more than the heap's slack.
    private static final int POOL_SLACK = 4;
    private static final long HEAP_SLACK = 1_000_000;

    public void assertNoMoreThan(Usage before) {
        assertThat(threads).isLessThanOrEqualTo(before.threads + POOL_SLACK);
        assertThat(descriptors).isLessThanOrEqualTo(before.descriptors + POOL_SLACK);
        assertThat(heapBytes).isLessThanOrEqualTo(before.heapBytes + HEAP_SLACK);
        assertThat(directBytes).isLessThanOrEqualTo(before.directBytes);
    }

    public static Usage now() {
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
            long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            least = Math.min(least, used);
        }
        return least;
    }
}
