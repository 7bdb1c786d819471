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
    private Instant lastLine;

    ProgressLog(Supplier<Instant> clock, Consumer<String> log) {
        this.clock = clock;
        this.log = log;
        lastLine = clock.get();
    }

    @Override
    public void tried(int trials, Plan plan, int findings) {
        Instant now = clock.get();
        if (!now.isBefore(lastLine.plus(EVERY))) {
            lastLine = now;
            log.accept("Still exploring, at depth " + plan.size() + ". Trials: " + trials + ". Findings: " + findings
                    + ".");
        }
    }
}
