package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Moment;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each moment falls on the same byte, however the reply is split. */
class MomentsTest {

    private static final String CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    private static final String UNTIL_CLOSE = "HTTP/1.1 200 OK\r\n\r\n";

    @RegisterExtension
    final Rig rig = Rig.http();

    static Stream<Arguments> cuts() {
        return Stream.of(
                Arguments.of(Moment.afterBytes(0), "", OK),
                Arguments.of(
                        Moment.Http.afterSseEvents(1),
                        UNTIL_CLOSE + "\u00c3\u00a9data: no\n\ndata: 1\n\n",
                        "data: 2\n\n"),
                Arguments.of(
                        Moment.afterMessages(2),
                        "HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\n\r\n{}\r\n\r\n \n[2]\n",
                        "{}\n"),
                Arguments.of(Moment.afterBytes(4), "HTTP", OK.substring(4)),
                Arguments.of(Moment.afterBytes(OK.length() - 1), OK.substring(0, OK.length() - 1), "k"),
                Arguments.of(Moment.Http.afterHeaders(), "HTTP/1.1 103 Early Hints\r\n\r\n" + CHUNKED, "0\r\n\r\n"),
                Arguments.of(
                        Moment.Http.afterChunks(2), CHUNKED + "2;x=y\r\n\r\n\r\n1\r\nb\r\n", "1\r\nc\r\n0\r\n\r\n"),
                Arguments.of(
                        Moment.Http.afterSseEvents(2),
                        CHUNKED + "9\r\ndata: 1\n\n\r\n12\r\ndata: 2\n\n",
                        "data: 3\n\n\r\n0\r\n\r\n"),
                Arguments.of(
                        Moment.Http.afterSseEvents(2),
                        UNTIL_CLOSE + "\u00ef\u00bb\u00bfdata\r\r: ping\n\nid: 1\ndatum: x\n\ndata:a\r\ndata:b\r\n\n",
                        "data: 3\n\n"));
    }

    @ParameterizedTest
    @MethodSource("cuts")
    void aResetComesExactlyThere(Moment moment, String before, String after) throws IOException {
        rig.target.diesMidRequest(moment);
        Peer client = rig.client().send(GET);
        rig.upstream().expect(GET).send(before + after);
        client.expect(before).expectReset();
    }

    @ParameterizedTest
    @MethodSource("cuts")
    void aCloseComesExactlyThere(Moment moment, String before, String after) throws IOException {
        rig.target.closes(moment);
        Peer client = rig.client().send(GET);
        rig.upstream().expect(GET).send(before + after);
        client.expect(before).expectClose();
    }

    @ParameterizedTest
    @MethodSource("cuts")
    void aHangComesExactlyThereByteByByteAndLosesNothing(Moment moment, String before, String after)
            throws IOException {
        ActiveFault hang = rig.target.hangs(moment);
        Peer client = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET);
        for (String octet : (before + after).split("")) {
            upstream.send(octet);
            rig.settle();
        }
        client.expect(before).expectNothingYet();
        hang.close();
        client.expect(after);
    }

    @Test
    void aMomentAtTheVeryEndIsNoStrike() throws IOException {
        ActiveFault fault = rig.target.diesMidRequest(Moment.afterBytes(OK.length()));
        Peer client = rig.client().send(GET);
        rig.upstream().expect(GET).send(OK);
        client.expect(OK);
        assertThat(fault.strikes()).isZero();
    }

    @Test
    void aHangJoinsAStreamThatIsUnderWay() throws IOException {
        Peer client = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET).send(UNTIL_CLOSE + "one");
        client.expect(UNTIL_CLOSE + "one");
        for (String more : List.of("two", "three")) {
            try (ActiveFault hang = rig.target.hangs()) {
                upstream.send(more);
                hang.awaitStrike(Rig.PATIENCE);
                client.expectNothingYet();
            }
            client.expect(more);
        }
    }
}
