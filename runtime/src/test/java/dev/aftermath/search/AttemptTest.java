package dev.aftermath.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.StoppedClock;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                                 | 7
            Wed, 06 Nov 2030 08:00:30 GMT     | 30
            Wednesday, 06-Nov-30 08:00:30 GMT | 30
            Wed Nov  6 08:00:30 2030          | 30
            Wed, 06 Nov 2030 07:00:00 GMT     | 0
            soon                              | 0
            -5                                | 0
            ''                                | 0
            """)
    void readsRetryAfter(String value, long seconds) {
        History history = History.whole(new StoppedClock().set(Instant.parse("2030-11-06T08:00:00Z")));
        CallRecord call = history.begin("bank", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        call.clientAnswered(new CallRecord.ReplyHead(429, Headers.of(Map.of("Retry-After", value))));

        assertThat(Attempt.retryAfter(call)).hasSeconds(seconds);
    }
}
