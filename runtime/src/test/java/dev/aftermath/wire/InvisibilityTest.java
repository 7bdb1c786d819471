package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With no fault, every byte passes unchanged. */
class InvisibilityTest {

    private record Sample(String request, String reply, String operation, String body, int status) {}

    @RegisterExtension
    final Rig rig = Rig.http();

    private static String noise(Random random, int most) {
        byte[] bytes = new byte[random.nextInt(most)];
        random.nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }

    private static String framed(Random random, String body) {
        if (random.nextBoolean()) {
            return "content-LENGTH:  " + body.length() + "\r\n\r\n" + body;
        }
        StringBuilder chunks = new StringBuilder("Transfer-Encoding: gzip, chunked\r\n\r\n");
        for (int start = 0; start < body.length(); ) {
            int end = Math.min(body.length(), start + 1 + random.nextInt(3000));
            chunks.append(Integer.toHexString(end - start))
                    .append(random.nextBoolean() ? ";a=b" : "")
                    .append("\r\n")
                    .append(body, start, end)
                    .append("\r\n");
            start = end;
        }
        return chunks + "0\r\n" + (random.nextBoolean() ? "Digest: x\r\n" : "") + "\r\n";
    }

    private static Sample sample(Random random) {
        String reply = "HTTP/1.1 200 Fine\r\nSet-Cookie: a\r\nSet-Cookie: b\r\n" + framed(random, noise(random, 9000));
        String body = "--x\r\nContent-Type: text/plain\r\n\r\nGET / HTTP/1.1\r\n\r\n" + "z".repeat(random.nextInt(9000))
                + "\r\n--x--";
        return switch (random.nextInt(6)) {
            case 0 ->
                new Sample(
                        "HEAD /a HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n", "HEAD /a", "", 200);
            case 1 ->
                new Sample(
                        "DELETE /a?b=c HTTP/1.1\r\nX: folded\r\n line\r\n\r\n",
                        "HTTP/1.1 204 No Content\r\n\r\n",
                        "DELETE /a",
                        "",
                        204);
            case 2 ->
                new Sample(
                        GET,
                        "HTTP/1.1 304 Not Modified\r\nTransfer-Encoding: chunked\r\n\r\n",
                        "GET /items/{id}",
                        "",
                        304);
            case 3 ->
                new Sample(
                        "\r\nGET /b HTTP/1.1\nHost: lenient\n\n",
                        "HTTP/1.1 302 Found\r\nLocation: /c\r\nContent-Length: 0\r\n\r\n",
                        "GET /b",
                        "",
                        302);
            case 4 ->
                new Sample(
                        "PUT /c HTTP/1.1\r\nExpect: 100-continue\r\n" + framed(random, body),
                        "HTTP/1.1 100 Continue\r\n\r\n" + reply,
                        "PUT /c",
                        body,
                        200);
            default ->
                new Sample(
                        "POST /d HTTP/1.1\r\nContent-Type: multipart/mixed; boundary=x\r\n" + framed(random, body),
                        reply,
                        "POST /d",
                        body,
                        200);
        };
    }

    private void sendInPieces(Random random, Peer from, String bytes) throws IOException {
        int largest = 1 << (5 + random.nextInt(10));
        for (int start = 0; start < bytes.length(); ) {
            int end = Math.min(bytes.length(), start + 1 + random.nextInt(random.nextBoolean() ? 4 : largest));
            from.send(bytes.substring(start, end));
            rig.proxied.proxy().network().settle();
            start = end;
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyPipelineSplitAnywherePassesUnchangedAndYieldsItsCalls(int seed) throws IOException {
        Random random = new Random(seed);
        List<Sample> samples = Stream.generate(() -> sample(random))
                .limit(1 + random.nextInt(5))
                .toList();
        String requests = samples.stream().map(Sample::request).collect(joining());
        String replies = samples.stream().map(Sample::reply).collect(joining());
        Peer client = rig.client();
        sendInPieces(random, client, requests);
        sendInPieces(random, rig.upstream().expect(requests), replies);
        client.expect(replies);
        assertThat(rig.calls().stream().map(call -> List.of(call.operation(), call.body(), call.status())))
                .isEqualTo(samples.stream()
                        .map(sample -> List.of(sample.operation(), sample.body(), sample.status()))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damagedMessagesPassUnchanged(int seed) throws IOException {
        Random random = new Random(seed);
        Sample sample = sample(random);
        UnaryOperator<String> damage = text -> new StringBuilder(text)
                .insert(random.nextInt(Math.min(text.length(), 150)), noise(random, 12) + "\n")
                .toString();
        String request = random.nextBoolean() ? damage.apply(sample.request()) : sample.request();
        String reply = damage.apply(sample.reply());
        Peer client = rig.client();
        sendInPieces(random, client, request);
        client.halfClose();
        Peer upstream = rig.upstream().expect(request).expectClose();
        sendInPieces(random, upstream, reply);
        upstream.halfClose();
        client.expect(reply).expectClose();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\u0016\u0003\u0001 no line end",
                "not http\r\n",
                "POST / HTTP/1.1\r\nContent-Length: many\r\n\r\n",
                "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
            })
    void whatIsNotHttpIsRelayedAtOnce(String bytes) throws IOException {
        Peer client = rig.client().send(bytes);
        rig.upstream().expect(bytes).send("what?");
        client.expect("what?");
    }

    @Test
    void anUpgradedConnectionPassesBytesAndStillTakesFaults() throws IOException {
        String upgrade = "GET /chat HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n";
        String accepted =
                "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: x\r\n\r\nfirst frame";
        Peer client = rig.client().send(upgrade);
        Peer upstream = rig.upstream().expect(upgrade).send(accepted);
        client.expect(accepted).send("frame");
        upstream.expect("frame");
        rig.target.diesMidRequest();
        client.send("more").expectReset();
        assertThat(rig.calls().get(0).status()).isEqualTo(101);
    }

    @Test
    void anEarlyReplyToAnUnfinishedUploadArrives() throws IOException {
        String head = "PUT /big HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n";
        String refusal = "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n";
        Peer client = rig.client().send(head + "x");
        rig.upstream().expect(head).send(refusal).socket.close();
        client.expect(refusal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void onlyTheHostLineNamesTheUpstream(String host) throws IOException {
        rig.listenOn(host);
        String proxy = rig.proxied.proxy().authority();
        String before = "GET /?next=" + proxy + " HTTP/1.1\r\nReferer: " + proxy + "\r\nhOST:  ";
        Peer client = rig.client().send(before + proxy + "\r\n\r\n");
        rig.upstream()
                .expect(before + rig.proxied.proxy().route().authority() + "\r\n\r\n")
                .send(OK);
        client.expect(OK);
    }
}
