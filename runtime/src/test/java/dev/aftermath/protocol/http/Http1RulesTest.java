package dev.aftermath.protocol.http;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static dev.aftermath.wire.Rig.POST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Call;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Rig;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rarer rules of RFC 9110 and RFC 9112. */
class Http1RulesTest {
    private static final String LAST_WORD =
            "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
    private static final String SWITCHING = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n";

    @RegisterExtension
    final Rig rig = Rig.http();

    @ParameterizedTest
    @CsvSource({"/items/7?a=b, GET /items/{id}, /items/7?a=b", "'', GET /, /", "?a=/b, GET /, /?a=/b"})
    void anAbsoluteTargetIsNamedByItsPathAndNamesTheUpstream(String rest, String operation, String path)
            throws IOException {
        String request = "GET http://%1$s" + rest + " HTTP/1.1\r\nHost: %1$s\r\n\r\n";
        rig.client().send(request.formatted(rig.proxied.proxy().authority()));
        rig.upstream().expect(request.formatted(rig.proxied.proxy().route().authority()));
        assertThat(rig.calls().get(0)).extracting(Call::operation, Call::path).containsExactly(operation, path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n",
                "Transfer-Encoding: Chunked\r\n\r\n2;a=\"b;\\\"\";c\r\nok\r\n000;d\r\nDigest: x\r\n\r\n",
                "Content-Length: 2, 2\r\n\r\nok"
            })
    void theEndOfABodyIsFound(String framed) throws IOException {
        String requests = "POST /a HTTP/1.1\r\n" + framed + GET;
        String replies = "HTTP/1.1 201 Created\r\n" + framed + OK;
        Peer client = rig.client().send(requests);
        rig.upstream().expect(requests).send(replies);
        client.expect(replies);
        rig.settle();
        assertThat(rig.calls()).extracting(call -> call.body() + call.status()).containsExactly("ok201", "200");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET / HTTP/1.0\r\n\r\n", "GET / HTTP/1.1\r\nConnection: TE, Close\r\n\r\n"})
    void aMadeUpReplyEndsAConnectionThatTheClientWontKeep(String request) throws IOException {
        rig.target.http().respondsWith(503);
        rig.client().send(request).expect(LAST_WORD).expectClose();
    }

    @Test
    void aMadeUpReplyThatSaysCloseCloses() throws IOException {
        rig.target.http().respondsWith(503).header("Connection", "close");
        rig.client().send(GET).expect(LAST_WORD).expectClose();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SWITCHING,
                "HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Type: Text/Event-Stream\r\n\r\n"
            })
    void aReplacedReplyEndsAConnectionThatCarriesNoFurtherCall(String reply) throws IOException {
        rig.target.http().commitsThenRespondsWith(503);
        Peer client = rig.client().send(POST);
        rig.upstream().expect(POST).send(reply);
        client.expect(LAST_WORD).expectClose();
    }

    @Test
    void anHttp10ClientIsSentNoContinue() throws IOException {
        rig.target.http().respondsWith(503);
        rig.client()
                .send("PUT / HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n")
                .expectNothingYet()
                .send("x")
                .expect(LAST_WORD);
    }

    @Test
    void callsAreNotToldAfterBytesThatAreNotHttp() throws IOException {
        rig.client().send("not http\r\n" + POST);
        rig.upstream().expect("not http\r\n" + POST);
        assertThatThrownBy(rig::calls)
                .hasMessage("The calls to test:shop can't be told: " + ProxyConnection.UNREADABLE + ".");
    }

    @Test
    void theResetThatStandsForAnUnreachableUpstreamIsNoNews() throws IOException {
        try (Network network = new Network();
                Proxy proxy = new Proxy(network, "nowhere", new HttpProtocol(List.of()), rig.recorder);
                Socket client = new Socket(Network.LOOPBACK, proxy.address().getPort())) {
            client.getOutputStream().write(GET.getBytes(ISO_8859_1));
            assertThatThrownBy(client.getInputStream()::read).hasMessage("Connection reset");
            assertThat(network.justResetOnPurpose()).isTrue();
        }
    }

    @Test
    void aResetContentHasNoBody() {
        assertThatThrownBy(() -> rig.target.http().respondsWith(205).body("x"))
                .hasMessage("A reply with status 205 can't have a body.");
    }

    static Stream<List<String>> tunnels() {
        return Stream.of(
                List.of("GET /chat HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", SWITCHING),
                List.of("CONNECT shop:80 HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n"));
    }

    @ParameterizedTest
    @MethodSource("tunnels")
    void aTunnelIsOneCall(List<String> handshake) throws IOException {
        rig.target.after(1).closes();
        Peer client = rig.client().send(handshake.get(0));
        Peer upstream = rig.upstream().expect(handshake.get(0)).send(handshake.get(1) + "hello");
        client.expect(handshake.get(1) + "hello").send(GET);
        upstream.expect(GET);
        assertThat(rig.calls()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false"})
    void nothingBehindAMadeUpReplyThatClosesIsProcessed(boolean commits, boolean clientCloses) throws IOException {
        var charges = rig.target.http().requests("POST", "/charges");
        var fault = commits ? charges.commitsThenRespondsWith(503) : charges.respondsWith(503);
        if (!clientCloses) {
            fault.header("Connection", "close");
        }
        String charge = "POST /charges HTTP/1.1\r\n" + (clientCloses ? "Connection: close\r\n" : "") + "\r\n";
        Peer client = rig.client().send(GET + charge + GET);
        Peer upstream = rig.upstream().expect(commits ? GET + charge : GET).send(commits ? OK + OK : OK);
        client.expect(OK + LAST_WORD).expectClose();
        upstream.expectClose();
    }

    @Test
    void aRequestThatIsDeliveredTwiceDoesNotLandInTheBodyOfTheNext() throws IOException {
        rig.target.forFirst(1).deliversTwice();
        String half = "POST /a HTTP/1.1\r\nContent-Length: 4\r\n\r\nab";
        Peer client = rig.client().send(GET + half);
        rig.upstream().expect(GET).send(OK).expectClose();
        Peer second = rig.upstream().expect(GET + half).send(OK);
        client.expect(OK).send("cd");
        second.expect("cd").send(OK);
        client.expect(OK);
    }
}
