package dev.aftermath.sandbox.schema;

/**
 * A rule that a value breaks.
 *
 * @param field where in the value, as in {@code items[0].price}. It is empty for the value as a whole.
 * @param problem the rest of a sentence about it, as in {@code must be at least 1}
 */
public record Mismatch(String field, String problem) {}
