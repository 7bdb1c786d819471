package dev.aftermath.trial;

import dev.aftermath.check.Signature;
import java.util.List;
import java.util.Set;

/** Runs trials in isolation from each other, and judges them. */
public interface TrialRunner {

    /** Comes first, and learns the baseline. */
    TrialResult runWithoutFaults();

    /** No time is spent on waiting for the repair of what is {@code reported} already. */
    TrialResult run(Plan plan, Set<Signature> reported);

    Offers offers();

    /** What else the user should know, each in a sentence or two. */
    default List<String> remarks() {
        return List.of();
    }

    /** The statements that only the very first run made, as when it warms a cache. */
    default List<String> madeOnlyOnce() {
        return List.of();
    }
}
