package dev.aftermath.search;

import org.jspecify.annotations.Nullable;

/** Runs one trial in isolation, and lets it settle. */
@FunctionalInterface
public interface TrialRunner {
    /** The judge says what to wait for. There is none yet for the first run, which has no faults. */
    Trace run(Plan plan, @Nullable Judge judge);
}
