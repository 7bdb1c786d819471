package dev.aftermath.trial;

import dev.aftermath.LogicalClock;
import dev.aftermath.history.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The clock that trials are recorded on and wait on. */
interface TrialClock extends Time {
    /** Lets background work go on while more is expected, but not past the limit. Both may change meanwhile. */
    void settle(BooleanSupplier expectsMore, Supplier<Instant> limit);

    /**
     * The application works by itself, and all there is to do is to watch.
     *
     * @param patience the longest wait, since a {@code Retry-After} may name any date
     */
    record Wall(Time time, Duration patience) implements TrialClock {
        private static final Duration LOOK_EVERY = Duration.ofMillis(2);

        @Override
        public long tick() {
            return time.tick();
        }

        @Override
        public Instant now() {
            return time.now();
        }

        @Override
        public void settle(BooleanSupplier expectsMore, Supplier<Instant> limit) {
            Instant end = now().plus(patience);
            while (expectsMore.getAsBoolean() && now().isBefore(limit.get()) && now().isBefore(end)) {
                Watchdog.pause(LOOK_EVERY);
            }
        }
    }

    /** The clock knows what is due, so there is nothing to guess. */
    record Logical(LogicalClock clock) implements TrialClock {
        @Override
        public long tick() {
            return clock.tick();
        }

        @Override
        public Instant now() {
            return Instant.ofEpochSecond(tick());
        }

        @Override
        public void settle(BooleanSupplier expectsMore, Supplier<Instant> limit) {
            boolean due = true;
            while (due && !Thread.currentThread().isInterrupted()) {
                due = clock.advance(limit.get().getEpochSecond());
            }
        }
    }
}
