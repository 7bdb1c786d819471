package dev.aftermath.leads.worker;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A service answered with a status other than success. */
public final class RefusedException extends RuntimeException {

    private final String retryAfter;

    public RefusedException(int status, @Nullable String retryAfter) {
        super("The service answered " + status, null, false, false);
        this.retryAfter = Objects.requireNonNullElse(retryAfter, "").strip();
    }

    /** The second from which the service takes a retry. */
    public long retryAt(long now) {
        return RetryAfter.second(retryAfter, now);
    }
}
