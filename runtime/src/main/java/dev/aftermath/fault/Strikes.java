package dev.aftermath.fault;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** How often a fault has struck. A fault on several targets shares one. */
public final class Strikes {
    private final AtomicInteger count = new AtomicInteger();
    private final Semaphore arrived = new Semaphore(0);

    public void add() {
        count.incrementAndGet();
        arrived.release();
    }

    public int count() {
        return count.get();
    }

    /** Whether that many came in time. */
    public boolean await(int wanted, Duration timeout) {
        try {
            if (arrived.tryAcquire(wanted, timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                arrived.release(wanted);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return count() >= wanted;
    }
}
