package dev.aftermath;

import java.util.List;

/** One go at the operation, under one plan of faults. */
public interface Trial {
    /** Fresh for each trial, and the same when the caller retries. It is safe in a path, a header and JSON. */
    String id();

    /** The last claim. Only a check can ask. */
    Claim claim();

    /** What the trial committed, in commit order. Only a check can ask. */
    List<Effect> effects();
}
