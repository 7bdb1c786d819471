package dev.aftermath.orders;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RetryAfterTest {
    private static long delayFor(String header) {
        RetryAfter backoff = new RetryAfter();
        backoff.init(20);
        return backoff.nextDelayInMillis(new WebApplicationException(
                Response.status(429).header("Retry-After", header).build()));
    }

    @Test
    void aDateIsWaitedForAsSecondsAre() {
        String inAnHour = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));

        assertThat(delayFor("2")).isEqualTo(2000);
        assertThat(delayFor(inAnHour)).isBetween(3_000_000L, 3_600_000L);
        assertThat(delayFor("Sun, 06 Nov 1994 08:49:37 GMT")).isZero();
        assertThat(delayFor("soon")).isEqualTo(20);
    }
}
