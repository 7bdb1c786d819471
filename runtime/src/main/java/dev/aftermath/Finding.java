package dev.aftermath;

/** A way in which faults make the operation go wrong. */
public interface Finding {
    /** A word such as {@code duplicate_effect}. */
    String kind();

    /** The target that holds the wrong or missing effect, or that was retried. Where there is none, the one faulted last. */
    String target();

    /** The smallest plan that shows it, as {@link Explorer#only} reads it. */
    String plan();

    int faultCount();

    /** Whether a second run of the plan didn't show it. */
    boolean flaky();

    /** The story: what is wrong, the calls that led to it, what to do next, and the line that replays it. */
    String message();
}
