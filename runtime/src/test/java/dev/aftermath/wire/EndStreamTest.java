package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Moment;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An HTTP/1.1 reply that is ended early is well-formed, whatever its framing. */
class EndStreamTest {

    private static final String EVENTS = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n";
    private static final String CHUNKED = EVENTS + "Transfer-Encoding: chunked\r\n";
    private static final String CLOSING = "Connection: close\r\n\r\n";

    @RegisterExtension
    final Rig rig = Rig.http();

    static Stream<Arguments> replies() {
        return Stream.of(
                Arguments.of(
                        Moment.Http.afterSseEvents(1),
                        CHUNKED + "Connection: keep-alive\r\n\r\n12\r\ndata: 1\n\ndata: 2\n\n\r\n",
                        CHUNKED + CLOSING + "9\r\ndata: 1\n\n\r\n0\r\n\r\n"),
                Arguments.of(
                        Moment.Http.afterChunks(1),
                        CHUNKED + "\r\n1\r\na\r\n1\r\nb\r\n",
                        CHUNKED + CLOSING + "1\r\na\r\n0\r\n\r\n"),
                Arguments.of(Moment.afterMessages(0), CHUNKED + "\r\n", CHUNKED + CLOSING + "0\r\n\r\n"),
                Arguments.of(
                        Moment.afterMessages(1),
                        EVENTS + "content-length: 18\r\n\r\ndata: 1\n\ndata: 2\n\n",
                        EVENTS + CLOSING + "data: 1\n\n"),
                Arguments.of(
                        Moment.afterMessages(1),
                        EVENTS + "\r\n: ping\r\n\r\ndata: 1\r\n\r\ndata: 2\r\n\r\n",
                        EVENTS + CLOSING + ": ping\r\n\r\ndata: 1\r\n\r\n"));
    }

    @ParameterizedTest
    @MethodSource("replies")
    void theClientGetsAShortReplyAndTheUpstreamIsLetGo(Moment moment, String sent, String seen) throws IOException {
        ActiveFault fault = rig.target.endsStream(moment);
        Peer client = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET).send(sent);

        client.expect(seen).expectClose();
        upstream.expectClose();
        assertThat(fault.strikes()).isEqualTo(1);
        assertThat(rig.calls().get(0).status()).isEqualTo(200);
    }

    @Test
    void aRealClientReadsExactlyThoseMessagesHoweverTheyAreSplit() throws Exception {
        String body = "data: a\n\ndata: bb\n\ndata: ccc\n\ndata: dddd\n\n";
        Random random = new Random(1);
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://" + rig.proxied.proxy().authority()))
                .build();
        ActiveFault fault = rig.target.endsStream(Moment.afterMessages(3));
        for (int round = 0; round < 20; round++) {
            StringBuilder wire = new StringBuilder(CHUNKED + "\r\n");
            for (String chunk : split(body, random)) {
                wire.append(Integer.toHexString(chunk.length()) + "\r\n" + chunk + "\r\n");
            }
            CompletableFuture<HttpResponse<String>> reply =
                    client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
            Peer upstream = rig.upstream();
            for (String piece : split(wire.toString(), random)) {
                if (fault.strikes() == round) {
                    upstream.send(piece);
                    rig.settle();
                }
            }

            assertThat(reply.get(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS).body())
                    .isEqualTo("data: a\n\ndata: bb\n\ndata: ccc\n\n");
        }
    }

    private static List<String> split(String text, Random random) {
        return List.of(text.split("(?s)(?<=\\G.{" + (1 + random.nextInt(25)) + "})"));
    }

    @Test
    void aStreamWithTooFewMessagesArrivesWholeAndIsNoStrike() throws IOException {
        FaultWindow fault = (FaultWindow) rig.target.endsStream(Moment.afterMessages(2));
        Peer client = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET).send(CHUNKED + "\r\n9\r\ndata: 1\n\n");
        client.expect(CHUNKED + CLOSING + "9\r\ndata: 1\n\n\r\n");
        for (String octet : "\r\n0\r\nSum: 7\r\n\r\n".split("")) {
            upstream.send(octet);
            rig.settle();
        }

        assertThat(new String(client.socket.getInputStream().readAllBytes(), ISO_8859_1))
                .isEqualTo("0\r\nSum: 7\r\n\r\n");
        assertThat(fault.verdict().message())
                .contains("'ends-stream at:after-messages:2'", "no reply was a stream that went on past that moment");
    }

    @Test
    void aReplyThatIsNoStreamOrIsCompressedIsUntouched() throws IOException {
        String compressed = EVENTS + "Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\nzz";
        ActiveFault fault = rig.target.endsStream(Moment.afterMessages(0));
        Peer client = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET).send(OK);
        client.expect(OK).send(GET);
        upstream.expect(GET).send(compressed);

        client.expect(compressed);
        assertThat(fault.strikes()).isZero();
    }

    @Test
    void aProtocolWithNoStreamsRefusesIt() {
        Fault fault = Fault.parse("ends-stream at:after-messages:1");
        assertThat(new RedisProtocol().unsupportedReason(fault))
                .contains("only HTTP and gRPC have streamed replies. Use closes(Moment.afterBytes(n))");
        assertThat(new RawTcp().unsupportedReason(fault)).isPresent();
        assertThatThrownBy(() -> rig.target.endsStream(Moment.onNextWrite()))
                .hasMessageContaining("such as Moment.afterMessages(2)");
    }
}
