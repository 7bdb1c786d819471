package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import java.util.SplittableRandom;

/** When each slice of one direction's bytes may go. Times are those of {@link System#nanoTime()}. */
abstract class Throttle {

    private static final int SLICES_PER_SECOND = 100;

    private final int sliceSize;

    private Throttle(long sliceSize) {
        this.sliceSize = (int) Math.max(1, Math.min(Integer.MAX_VALUE, sliceSize));
    }

    final int sliceSize() {
        return sliceSize;
    }

    /** Asked once per slice, in order. */
    abstract long due(long arrivedAt, int length);

    /** Equal seeds give equal jitter. */
    static Throttle of(Action.Shaping action, long seed) {
        if (action instanceof Action.Latency latency) {
            return latency(latency, new SplittableRandom(seed));
        }
        return action instanceof Action.Bandwidth bandwidth
                ? bandwidth(bandwidth.bytesPerSecond())
                : slices((Action.Slices) action);
    }

    /** One draw serves a call's whole message: a draw per read would depend on how the kernel split it. */
    private static Throttle latency(Action.Latency latency, SplittableRandom random) {
        long jitter = latency.jitter().toNanos();
        long delay = latency.delay().toNanos() + random.nextLong(-jitter, jitter + 1);
        return new Throttle(Integer.MAX_VALUE) {
            @Override
            long due(long arrivedAt, int length) {
                return arrivedAt + delay;
            }
        };
    }

    /** Counts from arrival and not from the last write, so that late timers don't add up. */
    private static Throttle bandwidth(long bytesPerSecond) {
        return new Throttle(bytesPerSecond / SLICES_PER_SECOND) {
            private long busyUntil = System.nanoTime();

            @Override
            long due(long arrivedAt, int length) {
                busyUntil += Math.max(0, arrivedAt - busyUntil) + length * 1_000_000_000L / bytesPerSecond;
                return busyUntil;
            }
        };
    }

    private static Throttle slices(Action.Slices slices) {
        return new Throttle(slices.size()) {
            private boolean first = true;

            @Override
            long due(long arrivedAt, int length) {
                long delay = first || length == 0 ? 0 : slices.delay().toNanos();
                first = false;
                return System.nanoTime() + delay;
            }
        };
    }
}
