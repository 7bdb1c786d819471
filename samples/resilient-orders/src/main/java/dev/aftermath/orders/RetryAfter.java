package dev.aftermath.orders;

import io.smallrye.faulttolerance.api.CustomBackoffStrategy;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.concurrent.TimeUnit;

/** Waits for the seconds that the reply asked for, or else for the retry's own delay. */
public class RetryAfter implements CustomBackoffStrategy {
    private long usualDelay;

    @Override
    public void init(long initialDelayInMillis) {
        usualDelay = initialDelayInMillis;
    }

    @Override
    public long nextDelayInMillis(Throwable failure) {
        String seconds = failure instanceof WebApplicationException answer
                ? answer.getResponse().getHeaderString(HttpHeaders.RETRY_AFTER)
                : null;
        return seconds != null && seconds.matches("\\d{1,4}")
                ? TimeUnit.SECONDS.toMillis(Long.parseLong(seconds))
                : usualDelay;
    }
}
