package dev.aftermath.orders;

import io.netty.handler.codec.DateFormatter;
import io.smallrye.faulttolerance.api.CustomBackoffStrategy;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.TimeUnit;

/** Waits for the seconds or until the date that the reply asked for, or else for the retry's own delay. */
public class RetryAfter implements CustomBackoffStrategy {
    private long usualDelay;

    @Override
    public void init(long initialDelayInMillis) {
        usualDelay = initialDelayInMillis;
    }

    @Override
    public long nextDelayInMillis(Throwable failure) {
        String asked = failure instanceof WebApplicationException answer
                ? answer.getResponse().getHeaderString(HttpHeaders.RETRY_AFTER)
                : null;
        if (asked == null) {
            return usualDelay;
        }
        if (asked.matches("\\d{1,9}")) {
            return TimeUnit.SECONDS.toMillis(Long.parseLong(asked));
        }
        Date date = DateFormatter.parseHttpDate(asked);
        return date == null
                ? usualDelay
                : Math.max(0, Duration.between(Instant.now(), date.toInstant()).toMillis());
    }
}
