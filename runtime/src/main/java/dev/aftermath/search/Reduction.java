package dev.aftermath.search;

import java.util.List;

/**
 * What the {@link Reducer} left, and why it stopped.
 *
 * @param baseline the verdict on the whole list
 * @param deletions every deletion that was tried, in order; those that still reproduced the failure were kept
 */
public record Reduction<T>(Stop stop, List<T> remaining, Reducer.Verdict baseline, List<Deletion<T>> deletions) {

    public enum Stop {
        /** A full sweep found no item that can go alone. */
        MINIMAL,
        /** The whole list didn't show the failure: it is flaky, or was never there. */
        NOT_REPRODUCED,
        /** What remains shows the failure, but something smaller may too. */
        BUDGET_EXHAUSTED
    }

    public record Deletion<T>(T item, Reducer.Verdict verdict) {}

    public Reduction {
        remaining = List.copyOf(remaining);
        deletions = List.copyOf(deletions);
    }

    /** How often the probe ran. */
    public int runs() {
        return 1 + deletions.size();
    }
}
