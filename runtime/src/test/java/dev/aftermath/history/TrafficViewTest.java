package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Traffic;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficViewTest {

    private final StoppedClock clock = new StoppedClock();
    private final History history = History.bounded(clock);
    private final Traffic traffic =
            new TrafficView(new Recorder(history), "bank", Map.of("bank", new CallFilter("POST /charges", Set.of())));

    /** A call that takes 10 ms. */
    private void call(int atMillis, Map<String, String> headers, String body) {
        clock.set(Instant.ofEpochMilli(atMillis));
        CallRecord call = history.begin(
                "bank", new RequestHead("POST", "/charges", "POST /charges", true, Headers.of(headers), 50));
        call.requestBody().append(ByteBuffer.wrap(body.getBytes(UTF_8)));
        clock.set(clock.now().plusMillis(10));
        call.finish();
    }

    @Test
    void oneCallProvesNothingAboutRetries() {
        call(0, Map.of(), "");
        assertThatThrownBy(traffic::assertSameBody)
                .hasMessage(
                        "Expected the same body in the calls to bank, but there was only one call, so nothing was retried.");
    }

    @Test
    void headersAreComparedAndCredentialsMasked() {
        call(0, Map.of("Idempotency-Key", "a", "Authorization", "one", "Accept", "*"), "");
        call(0, Map.of("idempotency-key", "b", "Authorization", "two", "accept", "*"), "");
        traffic.assertSameHeader("Accept");
        assertThatThrownBy(() -> traffic.assertSameHeader("Idempotency-Key"))
                .hasMessageEndingWith("but call 1 has 'a' and call 2 has 'b'.");
        assertThatThrownBy(() -> traffic.assertSameHeader("Authorization"))
                .hasMessageEndingWith("but call 1 has '***' and call 2 has '***'.");
        assertThatThrownBy(() -> traffic.assertSameHeader("Missing")).hasMessageEndingWith("but call 1 of 2 has none.");
    }

    @Test
    void bodiesAreComparedPastWhatIsKept() {
        call(0, Map.of(), "x".repeat(Body.KEPT_BYTES) + "a");
        call(0, Map.of(), "x".repeat(Body.KEPT_BYTES) + "b");
        assertThat(traffic.calls())
                .allMatch(call -> call.bodyCut() && call.body().length() == Body.KEPT_BYTES);
        assertThatThrownBy(traffic::assertSameBody).hasMessageContaining("call 2 differs from call 1");
    }

    @Test
    void aGapRunsFromTheEndOfOneCallToTheStartOfTheNext() {
        call(0, Map.of(), "");
        call(110, Map.of(), "");
        traffic.assertGapsAtLeast(Duration.ofMillis(100));
        assertThatThrownBy(() -> traffic.assertGapsAtLeast(Duration.ofMillis(101)))
                .hasMessageEndingWith("but call 2 began 100 ms after call 1 ended.");
    }

    @ParameterizedTest
    @CsvSource({"150000,0", "2000,65536"})
    void memoryIsBoundedAndACutViewSaysSo(int calls, int bodyLength) {
        String body = "x".repeat(bodyLength);
        IntStream.range(0, calls).forEach(i -> call(0, Map.of(), body));
        assertThat(traffic.cut()).isTrue();
        assertThat(traffic.calls()).hasSizeLessThan(calls);
        assertThat(traffic.count()).isEqualTo(calls);
        assertThatThrownBy(traffic::assertSameBody).hasMessageContaining("the oldest calls were dropped");
    }

    @Test
    void templatesMatchAsTheyAreOnTheWire() {
        PathTemplate template = new PathTemplate("my files//{id: \\d{2}}/{rest:.+}/");
        assertThat(template).hasToString("/my files/{id}/{rest}");
        assertThat(template.match("/my%20files/12/a/b")).hasValue(Map.of("id", "12", "rest", "a/b"));
        assertThat(template.matches("/my%20files/123/a")).isFalse();
    }
}
