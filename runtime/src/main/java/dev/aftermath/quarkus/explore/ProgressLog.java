package dev.aftermath.quarkus.explore;

import dev.aftermath.search.Search;
import dev.aftermath.trial.Plan;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Lets a long exploration show that it is alive. */
final class ProgressLog implements Search.Progress {
    private static final Duration EVERY = Duration.ofSeconds(10);

    private final Supplier<Instant> clock;
    private final Consumer<String> log;
    private final Instant start;
    private Instant lastLine;

    ProgressLog(Supplier<Instant> clock, Consumer<String> log) {
        this.clock = clock;
        this.log = log;
        start = clock.get();
        lastLine = start;
    }

    @Override
    public void tried(int trials, int total, Plan plan, int findings) {
        Instant now = clock.get();
        if (!now.isBefore(lastLine.plus(EVERY))) {
            lastLine = now;
            long left = Duration.between(start, now)
                    .multipliedBy(Math.max(0, total - trials))
                    .dividedBy(trials)
                    .toSeconds();
            log.accept("Still exploring, at depth " + plan.size() + ". Trials: " + trials + " of " + total
                    + " up to this depth, in about " + left + " s more. Findings: " + findings + ".");
        }
    }
}
