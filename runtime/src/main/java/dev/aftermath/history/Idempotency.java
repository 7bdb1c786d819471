package dev.aftermath.history;

/** The headers of idempotent requests, as payment APIs spell them. */
public final class Idempotency {
    public static final String KEY = "Idempotency-Key";
    /** Is {@code true} on a reply that repeats an earlier one, and so had no effect. */
    public static final String REPLAYED = "Idempotent-Replayed";

    private Idempotency() {}
}
