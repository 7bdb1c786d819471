package dev.aftermath.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.StoppedClock;
import dev.aftermath.protocol.http.HttpProtocol;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A retry that isn't byte for byte the first attempt. */
class ChangedRetriesTest {
    private static final CallSemantics HTTP = new HttpProtocol(List.of()).semantics();
    private static final Instant NOW = Instant.parse("2030-01-01T10:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /notes?a=1&sig=x&ts=1     | /notes?a=1&sig=y&ts=2     | a                         | a                           | true
            /notes?X-Amz-Signature=x  | /notes?X-Amz-Signature=y  | a                         | a                           | true
            /notes?a=1&sig=x          | /notes?a=2&sig=y          | a                         | a                           | false
            /notes?seats=1            | /notes?seats=2            | a                         | a                           | false
            /notes                    | /notes                    | a 2030-01-01T10:00:00.12Z | a 2030-01-01T11:00:01+01:00 | true
            /notes                    | /notes                    | t=2030-01-01T10%3A00%3A00Z | t=2030-01-01T10%3A00%3A01Z | true
            /notes                    | /notes                    | a 1893492000123           | a 1893492001.5              | true
            /notes                    | /notes                    | a 1893492000              | b 1893492001                | false
            /notes                    | /notes                    | a 2030-01-01T12:00:00Z    | a 2030-01-01T13:00:00Z      | false
            /notes                    | /notes                    | a 5550000001              | a 5550000002                | false
            /notes                    | /notes                    | a 2030-13-01T10:00:00Z    | a 2030-14-01T10:00:00Z      | false
            """)
    void aNewSignatureOrTimeOfSendingMakesNoNewWrite(
            String path, String retriedPath, String body, String retriedBody, boolean duplicate) {
        History lost = history();
        post(lost, path, body);
        confirm(post(lost, retriedPath, retriedBody));
        assertThat(violations(lost)).hasSize(duplicate ? 1 : 0);

        History confirmed = history();
        confirm(post(confirmed, path, body));
        confirm(post(confirmed, retriedPath, retriedBody));
        assertThat(violations(confirmed)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"grant_type=client_credentials, 0", "scope=a&grant_type=refresh_token, 0", "my_grant_type=a, 1"})
    void askingAgainForAnAccessTokenIsHousekeepingAndNoDuplicate(String form, int duplicates) {
        History history = history();
        post(history, "/token", form);
        confirm(post(history, "/token", form));
        assertThat(HTTP.role(history.calls().get(0)) == CallSemantics.Role.HOUSEKEEPING)
                .isEqualTo(duplicates == 0);
        assertThat(violations(history)).hasSize(duplicates);
    }

    private static History history() {
        return History.whole(new StoppedClock().set(NOW));
    }

    private static CallRecord post(History history, String path, String body) {
        CallRecord call = history.begin(
                "shop", new RequestHead("POST", path, "POST " + path.split("\\?")[0], true, Headers.NONE, 0));
        call.requestBody().append(UTF_8.encode(body));
        call.upstreamAnswered(new CallRecord.ReplyHead(201, Headers.NONE));
        return call;
    }

    private static void confirm(CallRecord call) {
        call.clientAnswered(call.upstreamReply());
    }

    private static List<Violation> violations(History history) {
        return Audit.violations(HTTP.withInferredEffects("shop", history.entries()));
    }
}
