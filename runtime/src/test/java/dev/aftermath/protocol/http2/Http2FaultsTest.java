package dev.aftermath.protocol.http2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Direction;
import dev.aftermath.Moment;
import dev.aftermath.fault.Fault;
import dev.aftermath.wire.Rig;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.StreamResetException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The symptom of each fault on an HTTP/2 stream. */
@ParameterizedClass(name = "upgrade = {0}")
@ValueSource(booleans = {false, true})
@SuppressWarnings("JdkObsolete") // The event loop writes each StringBuffer, and the test reads it.
class Http2FaultsTest extends Http2Peers {

    Http2FaultsTest(boolean upgrade) {
        super(upgrade);
    }

    @Test
    void aHangSparesTheOtherStreamsAndLosesNothing() {
        ActiveFault hang = rig.target.calls("POST /charges").hangs();
        Future<String> hung = post("/charges", "ten");
        hang.awaitStrike(Rig.PATIENCE);

        assertOthersSpared();
        assertThat(received).containsExactly("/other");
        hang.close();
        assertThat(await(hung)).isEqualTo("200 ten");
    }

    @Test
    void aHungCallThatTheClientCancelsIsNeverDelivered() {
        ActiveFault hang = rig.target.calls("POST /charges").hangs();
        HttpClientRequest hung =
                await(call("/charges", request -> request.end("ten").map(request)));
        hang.awaitStrike(Rig.PATIENCE);
        assertOthersSpared();

        hung.reset();
        assertOthersSpared();
        hang.close();

        assertOthersSpared();
        assertThat(received).doesNotContain("/charges");
    }

    @ParameterizedTest
    @CsvSource({"resets, 0", "closes, 0", "loses-reply, 1"})
    void aCutCallIsOneResetStream(String fault, int delivered) {
        rig.target.apply(Fault.parse(fault + " on:\"POST /charges\""));

        assertReset(post("/charges", "ten"), INTERNAL_ERROR);
        assertThat(received).hasSize(delivered);
        assertOthersSpared();
    }

    @Test
    void repliesAreMadeUp() {
        rig.target
                .calls("POST /refused")
                .respondsWith(503)
                .body("busy")
                .header("Retry-After", "1")
                .header("Connection", "close");
        rig.target.calls("POST /charges").commitsThenRespondsWith(504);

        assertThat(await(this.<String>call(
                        "/refused",
                        request -> request.send("ten")
                                .compose(response -> response.body()
                                        .map(body -> response.statusCode() + " " + response.getHeader("retry-after")
                                                + " " + body)))))
                .isEqualTo("503 1 busy");
        assertThat(await(post("/charges", "ten"))).isEqualTo("504 ");
        assertThat(received).containsExactly("/charges");
        assertOthersSpared();
    }

    @Test
    void aReplyIsMadeUpWithNoUpstream() {
        await(server.close());
        rig.target.respondsWith(503);

        assertThat(await(post("/charges", "ten"))).isEqualTo("503 ");
    }

    @Test
    void aClientThatWaitsIsAskedForItsBody() {
        assertOthersSpared();
        rig.target.respondsWith(503);

        assertThat(await(call("/charges", request -> {
                            request.putHeader("expect", "100-continue")
                                    .setChunked(true)
                                    .continueHandler(asked -> request.end("ten"))
                                    .sendHead();
                            return request.response();
                        }))
                        .statusCode())
                .isEqualTo(503);
    }

    @Test
    void aCallIsDeliveredTwice() {
        rig.target.forFirst(1).deliversTwice();

        assertThat(await(post("/charges", "ten"))).isEqualTo("200 ten");
        assertThat(received).containsExactly("/charges", "/charges");
        assertOthersSpared();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallIsDeliveredLate(boolean clientLeaves) {
        ActiveFault late = rig.target.deliversLate();
        assertReset(post("/charges", "ten"), INTERNAL_ERROR);
        if (clientLeaves) {
            await(client.close());
        }
        rig.settle();
        assertThat(received).isEmpty();

        late.close();

        assertThat(received).containsExactly("/charges");
    }

    @Test
    void aHeldReplyComesWhenTheFaultEnds() {
        ActiveFault hold = rig.target.forFirst(1).holds();
        Future<String> held = post("/charges", "ten");
        hold.awaitStrike(Rig.PATIENCE);

        assertOthersSpared();
        assertThat(held.isComplete()).isFalse();
        hold.close();
        assertThat(await(held)).isEqualTo("200 ten");
    }

    static Stream<Map.Entry<Moment, String>> moments() {
        return Stream.of(
                Map.entry(Moment.Http.afterHeaders(), ""),
                Map.entry(Moment.afterBytes(4), "data"),
                Map.entry(Moment.Http.afterSseEvents(2), "data: 1\n\ndata: 2\n\n"));
    }

    @ParameterizedTest
    @MethodSource("moments")
    void aReplyDiesAtItsMoment(Map.Entry<Moment, String> moment) {
        rig.target.forFirst(1).diesMidRequest(moment.getKey());
        StringBuffer seen = new StringBuffer();

        assertReset(stream("/events", seen), INTERNAL_ERROR);
        assertThat(seen).hasToString(moment.getValue());
        assertThat(rig.calls().get(0).status()).isEqualTo(200);
        assertOthersSpared();
    }

    @Test
    void aStreamEndsEarlyWithNoError() throws InterruptedException {
        rig.target.forFirst(1).endsStream(Moment.afterMessages(1));
        StringBuffer seen = new StringBuffer();
        Future<Void> reply = stream("/manual", seen);
        next(unanswered)
                .response()
                .putHeader("content-type", "text/event-stream")
                .putHeader("content-length", "27")
                .write("data: 1\n\ndata: 2\n\n");

        await(reply);
        assertThat(seen).hasToString("data: 1\n\n");
        assertOthersSpared();
    }

    @Test
    void aNewStreamOnAnOpenConnectionIsNoNewConnection() {
        assertOthersSpared();
        rig.target.onOpenConnections().respondsWith(503);
        assertThat(await(post("/charges", "ten"))).isEqualTo("503 ");

        await(await(this.<HttpConnection>call(
                        "/other", request -> request.send().map(request.connection())))
                .close());
        assertThat(await(post("/charges", "ten"))).isEqualTo("200 ten");
    }

    @Test
    void aDataFrameIsAChunk() throws InterruptedException {
        ActiveFault hang = rig.target.forFirst(1).hangs(Moment.Http.afterChunks(1));
        StringBuffer seen = new StringBuffer();
        Future<Void> reply = stream("/manual", seen);
        HttpServerResponse response = next(unanswered).response();
        await(response.write("one"));
        await(response.end("two"));

        assertOthersSpared();
        assertThat(seen).hasToString("one");
        hang.close();
        await(reply);
        assertThat(seen).hasToString("onetwo");
    }

    @Test
    void aSlowCallIsOvertakenAndSlicesLoseNothing() {
        ActiveFault slow = rig.target.calls("POST /charges").slow(Duration.ofMinutes(1));
        rig.target.calls("POST /other").advanced().slice(1, Duration.ofMillis(1), Direction.BOTH);
        Future<String> delayed = post("/charges", "ten");
        slow.awaitStrike(Rig.PATIENCE);

        assertOthersSpared();
        assertThat(delayed.isComplete()).isFalse();
        slow.close();
        assertThat(await(delayed)).isEqualTo("200 ten");
    }

    @Test
    void anOutageResetsTheSocketAndStrikesOnce() throws InterruptedException {
        List<Future<String>> calls = List.of(post("/manual", ""), post("/manual", ""));
        next(unanswered);
        next(unanswered);

        ActiveFault outage = rig.target.unavailable();

        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(() -> await(call))
                        .cause()
                        .isNotInstanceOfAny(StreamResetException.class, TimeoutException.class));
        assertThat(outage.strikes()).isEqualTo(1);
        outage.close();
        assertThat(await(post("/charges", "ten"))).isEqualTo("200 ten");
    }

    @Test
    void aSilencedConnectionAnswersNotEvenAPing() {
        assertOthersSpared();
        HttpConnection connection =
                await(call("/about", request -> request.send().map(response -> request.connection())));
        ActiveFault silence = rig.target.silencesOpenConnections();

        Future<Buffer> pong = connection.ping(Buffer.buffer("12345678"));
        Future<String> reply = post("/charges", "ten");

        silence.awaitStrike(Rig.PATIENCE);
        rig.settle();
        assertThat(pong.isComplete() || reply.isComplete()).isFalse();
        silence.close();
        assertThat(await(pong)).hasToString("12345678");
        assertThat(await(reply)).isEqualTo("200 ten");
    }
}
