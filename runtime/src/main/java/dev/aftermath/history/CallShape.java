package dev.aftermath.history;

import java.util.function.LongFunction;

/**
 * What all runs of one statement have in common.
 *
 * @param body makes a run's body from the digest of its values
 */
public record CallShape(String target, RequestHead head, LongFunction<String> body) {}
