package dev.aftermath.protocol.http2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Direction;
import dev.aftermath.wire.RawTcp;
import dev.aftermath.wire.Rig;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.Sockets;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.StreamResetException;
import io.vertx.core.net.impl.ConnectionBase;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes over HTTP/2, and how a peer's failure reaches the other. */
@ParameterizedClass(name = "upgrade = {0}")
@ValueSource(booleans = {false, true})
class Http2RelayTest extends Http2Peers {

    @RegisterExtension
    final Rig slicer = new Rig(new RawTcp());

    Http2RelayTest(boolean upgrade) {
        super(upgrade);
    }

    @Test
    void theUpstreamSeesHttp2AndItsOwnNameAndTrailersPass() {
        assertThat(await(this.<String>call(
                        "/about",
                        request -> request.send()
                                .compose(response -> response.body()
                                        .map(body -> response.version() + ", " + body + ", "
                                                + response.getTrailer("checksum"))))))
                .isEqualTo("HTTP_2, HTTP_2 127.0.0.1:" + server.actualPort() + " null, 7");
    }

    @Test
    void aHostLineAgreesWithTheAuthorityAndACookiesCrumbsAreJoined() throws InterruptedException {
        assertOthersSpared();
        call(
                "/manual",
                request -> request.putHeader("host", rig.proxied.proxy().authority())
                        .putHeader("cookie", List.<String>of("a=1", "b=2"))
                        .send());
        HttpServerRequest request = next(unanswered);
        assertThat(request.getHeader("host")).isEqualTo("127.0.0.1:" + server.actualPort());
        assertThat(rig.calls().get(1).header("Cookie")).contains("a=1; b=2");
    }

    @Test
    void callsAreRecorded() {
        await(call(
                "/charges?a=1",
                request -> request.putHeader("Idempotency-Key", "k").send("ten").compose(HttpClientResponse::body)));

        assertThat(rig.calls()).singleElement().satisfies(call -> {
            assertThat(List.of(call.operation(), call.path(), call.body()))
                    .containsExactly("POST /charges", "/charges?a=1", "ten");
            assertThat(call.header("Idempotency-Key")).contains("k");
            assertThat(call.status()).isEqualTo(200);
            assertThat(call.reachedUpstream()).isTrue();
        });
    }

    @Test
    void bodiesLargerThanEveryWindowPassOnManyStreamsAtOnce() {
        Random random = new Random(7);
        List<Future<Boolean>> echoes = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            byte[] body = new byte[i % 60 == 0 ? 5 << 20 : random.nextInt(40_000)];
            random.nextBytes(body);
            echoes.add(call(
                    "/echo",
                    request -> request.setChunked(true)
                            .send(Buffer.buffer(body))
                            .compose(HttpClientResponse::body)
                            .map(echo -> Arrays.equals(echo.getBytes(), body))));
        }

        assertThat(echoes).allMatch(Http2Peers::await);
        assertThat(clientConnections).hasValue(1);
    }

    @Test
    void aReaderThatStallsHoldsBackOnlyItsOwnStream() {
        rig.target.calls("POST /large").respondsWith(200).bodyOfLength(8 << 20);
        HttpClientResponse stalled =
                await(call("/large", request -> request.send().map(HttpClientResponse::pause)));

        assertOthersSpared();

        Future<Buffer> body = stalled.body();
        stalled.resume();
        assertThat(await(body).length()).isEqualTo(8 << 20);
    }

    @Test
    void aResetPassesInEitherDirectionWithItsCode() throws InterruptedException {
        Future<String> refused = post("/manual", "");
        next(unanswered).response().reset(11);
        assertReset(refused, 11);

        HttpClientRequest cancelled =
                await(call("/manual", request -> request.end().map(request)));
        HttpServerResponse response = next(unanswered).response();
        Future<Void> seenUpstream = Future.future(seen -> response.exceptionHandler(seen::tryFail));
        cancelled.reset(8);
        assertReset(seenUpstream, 8);
    }

    @Test
    void anUpstreamThatLosesItsConnectionTakesTheClientsWithIt() throws InterruptedException {
        Future<String> cut = post("/manual", "");
        Sockets.reset(((ConnectionBase) next(unanswered).connection()).channel());

        assertThatThrownBy(() -> await(cut))
                .cause()
                .isNotInstanceOfAny(StreamResetException.class, TimeoutException.class);
    }

    @Test
    void anUpstreamThatSaysGoodbyeFinishesItsCallsAndIsDialledAgain() throws InterruptedException {
        Future<String> last = post("/manual", "");
        HttpServerRequest request = next(unanswered);
        request.connection().shutdown();
        await(request.response().end("bye"));

        assertThat(await(last)).isEqualTo("200 bye");
        assertOthersSpared();
    }

    @Test
    void anUpstreamWithoutHttp2GivesTheClientWhatItWouldGetWithoutUs() {
        await(server.close());
        listen(new HttpServerOptions().setHttp2ClearTextEnabled(false));

        if (upgrade) {
            rig.target.forFirst(1).commitsThenRespondsWith(504);
            assertThat(await(post("/charges", "ten"))).isEqualTo("504 ");
            assertThat(await(post("/about", ""))).isEqualTo("200 HTTP_1_1 127.0.0.1:" + server.actualPort() + " null");
            assertThat(received).containsExactly("/charges");
        } else {
            assertThatThrownBy(() -> await(post("/charges", "ten"))).cause().isNotInstanceOf(TimeoutException.class);
            assertThat(rig.proxied.upstreamProblem().orElseThrow())
                    .endsWith("can't be reached (it doesn't speak HTTP/2)");
        }
    }

    @Test
    void theJdksClientUpgradesToo() throws Exception {
        var reply = java.net.http.HttpClient.newHttpClient()
                .send(
                        java.net.http.HttpRequest.newBuilder(URI.create(
                                        "http://" + rig.proxied.proxy().authority() + "/echo"))
                                .timeout(Rig.PATIENCE)
                                .POST(java.net.http.HttpRequest.BodyPublishers.ofString("ten"))
                                .build(),
                        java.net.http.HttpResponse.BodyHandlers.ofString());

        assertThat(reply.version() + " " + reply.body()).isEqualTo("HTTP_2 ten");
    }

    @Test
    void aBrokenFrameEndsOnlyItsConnection() throws IOException {
        Rig.Peer broken = rig.client().send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\nnot a frame at all");

        assertThat(new String(broken.socket.getInputStream().readAllBytes(), ISO_8859_1))
                .contains("SETTINGS");
        assertOthersSpared();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void bytesThatAreSplitAnywhereYieldTheSameCalls(long seed) {
        Random random = new Random(seed);
        slicer.proxied.proxy().upstream(Route.to("127.0.0.1", port));
        port = slicer.proxied.proxy().address().getPort();
        slicer.target
                .advanced()
                .slice(seed == 1 ? 1 : 2 + random.nextInt(20), Duration.ofNanos(100_000), Direction.UPSTREAM);
        List<String> bodies = random.ints(3, 0, 40).mapToObj("x"::repeat).toList();

        bodies.forEach(body -> assertThat(await(post("/echo", body))).isEqualTo("200 " + body));

        assertThat(rig.calls()).extracting(Call::body).isEqualTo(bodies);
    }

    @Test
    void aSandboxGetsThePathWithoutItsBaseAndTheCallsId() throws InterruptedException {
        rig.proxied.proxy().basePath("/v1");
        rig.proxied.proxy().divert(new InetSocketAddress("127.0.0.1", server.actualPort()));

        post("/v1/manual", "");

        HttpServerRequest request = next(unanswered);
        assertThat(request.getHeader("X-Aftermath-Call")).isEqualTo("1");
        await(request.response().end());
    }

    @Test
    void aConnectionThatIsSilencedBeforeItsPrefaceStaysSilent() throws IOException {
        Rig.Peer idle = rig.client();
        ActiveFault silence = rig.target.silencesOpenConnections();

        idle.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n").expectNothingYet();
        silence.close();

        // The fourth byte of a frame is its type, and 4 is SETTINGS.
        assertThat(idle.socket.getInputStream().readNBytes(4)[3]).isEqualTo((byte) 4);
    }
}
