package dev.aftermath.wire.http2;

import dev.aftermath.wire.Sockets;
import io.vertx.core.net.impl.ConnectionBase;
import dev.aftermath.ActiveFault;
import dev.aftermath.Direction;
import dev.aftermath.Moment;
import dev.aftermath.fault.Fault;
import dev.aftermath.wire.Rig;
import dev.aftermath.wire.Route;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.StreamResetException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Each test runs by prior knowledge and by upgrade, where its first call is the one that upgrades. */
@ParameterizedClass(name = "upgrade = {0}")
@ValueSource(booleans = {false, true})
class Http2Test {
    private static final Vertx VERTX = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private static final long INTERNAL_ERROR = 2;

    @RegisterExtension
    final Rig rig = Rig.http();

    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final BlockingQueue<HttpServerRequest> unanswered = new LinkedBlockingQueue<>();
    private final AtomicInteger clientConnections = new AtomicInteger();
    private final boolean upgrade;
    private final HttpClient client;
    private HttpServer server;

    Http2Test(boolean upgrade) {
        this.upgrade = upgrade;
        client = VERTX.httpClientBuilder()
                .with(new HttpClientOptions().setProtocolVersion(HttpVersion.HTTP_2).setHttp2ClearTextUpgrade(upgrade).setHttp2ConnectionWindowSize(1 << 20))
                .withConnectHandler(connection -> {
                    clientConnections.incrementAndGet();
                    connection.exceptionHandler(expected -> {});
                })
                .build();
        listen(new HttpServerOptions());
    }

    private void listen(HttpServerOptions options) {
        server = await(VERTX.createHttpServer(options).requestHandler(this::handle).exceptionHandler(expected -> {}).listen(0, "127.0.0.1"));
        rig.proxied.proxy().upstream(Route.to("127.0.0.1", server.actualPort()));
    }

    private void handle(HttpServerRequest request) {
        HttpServerResponse response = request.response();
        switch (request.path()) {
            case "/manual" -> unanswered.add(request);
            case "/events" -> {
                response.putHeader("content-type", "text/event-stream");
                IntStream.rangeClosed(1, 3).forEach(n -> response.write("data: " + n + "\n\n"));
                response.end();
            }
            case "/about" -> response.putTrailer("checksum", "7").end(request.version() + " " + request.authority() + " " + request.getHeader("upgrade"));
            default -> request.body().onSuccess(body -> {
                received.add(request.path());
                response.end(body);
            });
        }
    }

    @AfterEach
    void stop() {
        await(client.close());
        await(server.close());
    }

    @AfterAll
    static void stopLoops() {
        await(VERTX.close());
    }

    private static <T> T await(Future<T> result) {
        return result.toCompletionStage().toCompletableFuture().orTimeout(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    private static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
        return requireNonNull(queue.poll(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    /** Runs on the event loop, where no event can come before its handler is set. */
    private <T> Future<T> call(String path, Function<HttpClientRequest, Future<T>> exchange) {
        return Future.future(result -> VERTX.runOnContext(now -> client.request(HttpMethod.POST, rig.proxied.proxy().address().getPort(), "127.0.0.1", path)
                .compose(request -> exchange.apply(request.exceptionHandler(result::tryFail)))
                .onComplete(result::tryComplete, result::tryFail)));
    }

    private Future<String> post(String path, String body) {
        return call(path, request -> request.send(body).compose(response -> response.body().map(reply -> response.statusCode() + " " + reply)));
    }

    private Future<Void> stream(String path, StringBuffer into) {
        return call(path, request -> request.send().compose(response -> response.handler(into::append).end()));
    }

    private static void assertReset(Future<?> call, long code) {
        assertThatThrownBy(() -> await(call)).cause().isInstanceOfSatisfying(StreamResetException.class, reset -> assertThat(reset.getCode()).isEqualTo(code));
    }

    private void assertOthersSpared() {
        assertThat(await(post("/other", "fine"))).isEqualTo("200 fine");
        assertThat(clientConnections).hasValue(1);
    }

    @Test
    void theUpstreamSeesHttp2AndItsOwnNameAndTrailersPass() {
        assertThat(await(this.<String>call("/about", request -> request.send().compose(response -> response.body().map(body -> response.version() + ", " + body + ", " + response.getTrailer("checksum"))))))
                .isEqualTo("HTTP_2, HTTP_2 127.0.0.1:" + server.actualPort() + " null, 7");
    }

    @Test
    void callsAreRecorded() {
        await(call("/charges?a=1", request -> request.putHeader("Idempotency-Key", "k").send("ten").compose(HttpClientResponse::body)));

        assertThat(rig.calls()).singleElement().satisfies(call -> {
            assertThat(List.of(call.operation(), call.path(), call.body())).containsExactly("POST /charges", "/charges?a=1", "ten");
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
            echoes.add(call("/echo", request -> request.setChunked(true).send(Buffer.buffer(body)).compose(HttpClientResponse::body).map(echo -> Arrays.equals(echo.getBytes(), body))));
        }

        assertThat(echoes).allMatch(Http2Test::await);
        assertThat(clientConnections).hasValue(1);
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
        HttpClientRequest hung = await(call("/charges", request -> request.end("ten").map(request)));
        hang.awaitStrike(Rig.PATIENCE);
        assertOthersSpared();

        hung.reset();
        assertOthersSpared();
        hang.close();

        assertOthersSpared();
        assertThat(received).doesNotContain("/charges");
    }

    @Test
    void aReaderThatStallsHoldsBackOnlyItsOwnStream() {
        rig.target.calls("POST /large").respondsWith(200).bodyOfLength(8 << 20);
        HttpClientResponse stalled = await(call("/large", request -> request.send().map(HttpClientResponse::pause)));

        assertOthersSpared();

        Future<Buffer> body = stalled.body();
        stalled.resume();
        assertThat(await(body).length()).isEqualTo(8 << 20);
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
        rig.target.calls("POST /refused").respondsWith(503).body("busy").header("Retry-After", "1").header("Connection", "close");
        rig.target.calls("POST /charges").commitsThenRespondsWith(504);

        assertThat(await(this.<String>call("/refused", request -> request.send("ten").compose(response -> response.body().map(body -> response.statusCode() + " " + response.getHeader("retry-after") + " " + body))))).isEqualTo("503 1 busy");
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
            request.putHeader("expect", "100-continue").setChunked(true).continueHandler(asked -> request.end("ten")).sendHead();
            return request.response();
        })).statusCode()).isEqualTo(503);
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
    void aResetPassesInEitherDirectionWithItsCode() throws InterruptedException {
        Future<String> refused = post("/manual", "");
        next(unanswered).response().reset(11);
        assertReset(refused, 11);

        HttpClientRequest cancelled = await(call("/manual", request -> request.end().map(request)));
        HttpServerResponse response = next(unanswered).response();
        Future<Void> seenUpstream = Future.future(seen -> response.exceptionHandler(seen::tryFail));
        cancelled.reset(8);
        assertReset(seenUpstream, 8);
    }

    @Test
    void anUpstreamThatLosesItsConnectionTakesTheClientsWithIt() throws InterruptedException {
        Future<String> cut = post("/manual", "");
        Sockets.reset(((ConnectionBase) next(unanswered).connection()).channel());

        assertThatThrownBy(() -> await(cut)).cause().isNotInstanceOfAny(StreamResetException.class, TimeoutException.class);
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
    void anOutageResetsTheSocketAndStrikesOnce() throws InterruptedException {
        List<Future<String>> calls = List.of(post("/manual", ""), post("/manual", ""));
        next(unanswered);
        next(unanswered);

        ActiveFault outage = rig.target.unavailable();

        assertThat(calls).allSatisfy(call -> assertThatThrownBy(() -> await(call)).cause().isNotInstanceOfAny(StreamResetException.class, TimeoutException.class));
        assertThat(outage.strikes()).isEqualTo(1);
        outage.close();
        assertThat(await(post("/charges", "ten"))).isEqualTo("200 ten");
    }

    @Test
    void aSilencedConnectionAnswersNotEvenAPing() {
        assertOthersSpared();
        HttpConnection connection = await(call("/about", request -> request.send().map(response -> request.connection())));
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
            assertThat(rig.proxied.upstreamProblem().orElseThrow()).endsWith("can't be reached (it doesn't speak HTTP/2)");
        }
    }

    @Test
    void theJdksClientUpgradesToo() throws Exception {
        var reply = java.net.http.HttpClient.newHttpClient().send(
                java.net.http.HttpRequest.newBuilder(URI.create("http://" + rig.proxied.proxy().authority() + "/echo")).timeout(Rig.PATIENCE).POST(java.net.http.HttpRequest.BodyPublishers.ofString("ten")).build(),
                java.net.http.HttpResponse.BodyHandlers.ofString());

        assertThat(reply.version() + " " + reply.body()).isEqualTo("HTTP_2 ten");
    }

    @Test
    void aBrokenFrameEndsOnlyItsConnection() throws IOException {
        Rig.Peer broken = rig.client().send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\nnot a frame at all");

        assertThat(new String(broken.socket.getInputStream().readAllBytes(), ISO_8859_1)).contains("SETTINGS");
        assertOthersSpared();
    }
}
