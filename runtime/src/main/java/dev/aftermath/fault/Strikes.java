package dev.aftermath.fault;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** How often a fault has struck. A fault on several targets shares one. */
public final class Strikes {

    private final AtomicInteger count = new AtomicInteger();
    private final CountDownLatch first = new CountDownLatch(1);

    public void add() {
        count.incrementAndGet();
        first.countDown();
    }

    public int count() {
        return count.get();
    }

    /** Whether the first strike came in time. */
    public boolean await(Duration timeout) {
        try {
            return first.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return count() > 0;
        }
    }
}
