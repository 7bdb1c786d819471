package dev.aftermath.leads.worker;

import io.netty.handler.codec.DateFormatter;
import java.util.Date;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A service answered with an error status. */
public final class RefusedException extends RuntimeException {

    private static final Pattern SECONDS = Pattern.compile("\\d{1,18}");

    private final String retryAfter;

    public RefusedException(int status, @Nullable String retryAfter) {
        super("The service answered " + status, null, false, false);
        this.retryAfter = Objects.requireNonNullElse(retryAfter, "").strip();
    }

    /** The second from which the service takes a retry. {@code Retry-After} holds seconds or a date. */
    public long retryAt(long now) {
        if (SECONDS.matcher(retryAfter).matches()) {
            return now + Long.parseLong(retryAfter);
        }
        Date date = DateFormatter.parseHttpDate(retryAfter);
        return date == null ? now : date.toInstant().getEpochSecond();
    }
}
