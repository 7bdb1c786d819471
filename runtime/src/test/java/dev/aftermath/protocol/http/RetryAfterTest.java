package dev.aftermath.protocol.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.check.Checks;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.RunId;
import dev.aftermath.history.StoppedClock;
import dev.aftermath.history.TrialEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                                 | 7
            Wed, 06 Nov 2030 08:00:30 GMT     | 30
            Wednesday, 06-Nov-30 08:00:30 GMT | 30
            Wed Nov  6 08:00:30 2030          | 30
            Wed, 06 Nov 2030 07:00:00 GMT     | 0
            Sun, 06 Nov 2030 08:00:30 GMT     | 30
            Wed, 06 Nov 2030 08:00:60 GMT     | 60
            Sunday, 06-Nov-94 08:49:37 GMT    | 0
            0000000000007                     | 7
            99999999999999999999              | 2147483647
            soon                              | 0
            -5                                | 0
            ''                                | 0
            """)
    void readsRetryAfter(String value, long seconds) {
        History history = History.whole(new StoppedClock().set(Instant.parse("2030-11-06T08:00:00Z")));
        CallRecord call = history.begin("bank", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        call.clientAnswered(new CallRecord.ReplyHead(429, Headers.of(Map.of("Retry-After", value))));

        assertThat(RetryAfter.of(call)).hasSeconds(seconds);
    }

    @Test
    void theWaitBeginsWhenASlowRefusalComes() {
        StoppedClock clock = new StoppedClock().set(Instant.EPOCH);
        History history = History.whole(clock);
        RequestHead get = new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0);
        CallSemantics http = new HttpProtocol(List.of()).semantics();
        CallRecord first = history.begin("bank", get);
        history.append(
                new TrialEvent.Named(first, new CallName("bank", "GET /", RunId.ofCaller(1), 1), http, false, 0, true));
        clock.set(Instant.ofEpochSecond(5));
        CallRecord.ReplyHead refusal = new CallRecord.ReplyHead(503, Headers.of(Map.of("Retry-After", "2")));
        first.upstreamAnswered(refusal);
        first.clientAnswered(refusal);
        first.finish();
        history.append(new TrialEvent.Named(
                history.begin("bank", get), new CallName("bank", "GET /", RunId.ofCaller(1), 2), http, false, 0, true));

        assertThat(Checks.standalone(Rules.STRICT)
                        .check(Trace.of("trial", history.entries()))
                        .violations())
                .extracting(Violation::message)
                .containsExactly("GET / was retried after 0 ms, though Retry-After asked for 2 s.");
    }
}
