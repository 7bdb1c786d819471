package dev.aftermath.trial;

import dev.aftermath.LogicalClock;
import dev.aftermath.check.Trace;
import dev.aftermath.history.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Waits on a clock of the test's, which knows what is due, so that there is nothing to guess.
 *
 * @param worker runs the background work, which such a clock does on the thread that advances it
 * @param within skips the waits inside that work, and inside a run
 */
record LogicalSettling(Ticks time, Supplier<Trace> trace, Consumer<Runnable> worker, Settling within)
        implements Settling {
    /** A tick stands for a second. */
    record Ticks(LogicalClock clock) implements Time {
        @Override
        public long tick() {
            return clock.tick();
        }

        @Override
        public Instant now() {
            return Instant.ofEpochSecond(tick());
        }

        void advance(Supplier<Instant> limit) {
            boolean due = true;
            while (due && !Thread.currentThread().isInterrupted()) {
                due = clock.advance(limit.get().getEpochSecond());
            }
        }
    }

    @Override
    public Duration meanwhile() {
        return within.meanwhile();
    }

    @Override
    public void await(Duration atMost) {
        Instant start = time.now();
        worker.accept(
                () -> time.advance(() -> Settling.calmSince(trace.get(), start).plus(atMost)));
    }

    @Override
    public void pause(Duration real, Duration ofTheApplication) {
        Instant end = time.now().plus(real);
        worker.accept(() -> time.advance(() -> end));
    }

    @Override
    public Duration realTimeSince(Instant then) {
        return Duration.between(then, time.now());
    }
}
