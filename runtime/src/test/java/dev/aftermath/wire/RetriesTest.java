package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static dev.aftermath.wire.Rig.POST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Traffic;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the traffic assertions make of calls that a fault cut short. */
class RetriesTest {
    @RegisterExtension
    final Rig rig = Rig.http();

    private final Traffic traffic = rig.target.traffic();

    private void succeed(String request) throws IOException {
        Rig.Peer client = rig.client().send(request);
        rig.upstream().expect(request).send(OK);
        client.expect(OK);
    }

    @Test
    void aCallThatWasResetOrClosedKeepsTheBodyThatCame() throws IOException {
        rig.target.forFirst(1).diesMidRequest();
        rig.target.after(1).forFirst(1).closes();
        rig.client().send(POST).expectReset();
        rig.client().send(POST).expectClose();
        succeed(POST);

        assertThat(traffic.calls()).extracting(Call::body).containsExactly("ten", "ten", "ten");
        traffic.assertSameBody();
    }

    @Test
    void aBodyThatNeverCameWholeIsNotCompared() throws IOException {
        rig.target.forFirst(1).closes();
        rig.client().send(POST.replace("\nten", "\nt")).expectClose();
        succeed(POST);
        assertThatThrownBy(traffic::assertSameBody)
                .hasMessage(
                        "Expected the same body in the calls to test:shop, but only 1 of 2 calls got to send a whole body. Use a fault that takes the whole request, such as respondsWith(status) or losesReply().");

        succeed(POST);
        traffic.assertSameBody();
        succeed(POST.replace("\nten", "\nsix"));
        assertThatThrownBy(traffic::assertSameBody).hasMessageContaining("call 4 differs from call 2");
    }

    @Test
    void aRetryOfACallThatIsStillOpenHasNoGap() throws IOException {
        String message =
                "Expected gaps of at least 0 ms in the calls to test:shop, but call 2 began while call 1 was still open. A client that stops waiting, as @Timeout does, may leave its connection open; a read timeout closes it.";
        ActiveFault hang = rig.target.forFirst(1).hangs();
        Rig.Peer first = rig.client().send(GET);
        hang.awaitStrike(Rig.PATIENCE);
        succeed(GET);
        assertThatThrownBy(() -> traffic.assertGapsAtLeast(Duration.ZERO)).hasMessage(message);

        first.halfClose().expectClose();
        assertThatThrownBy(() -> traffic.assertGapsAtLeast(Duration.ZERO)).hasMessage(message);
    }

    @Test
    void aHangOutlastsTheUpstreamsKeepAlive() throws IOException {
        Rig.Peer client = rig.client().send(GET);
        Rig.Peer idle = rig.upstream().expect(GET).send(OK);
        client.expect(OK);

        try (ActiveFault hang = rig.target.hangs()) {
            client.send(POST);
            hang.awaitStrike(Rig.PATIENCE);
            idle.socket.close();
            rig.settle();
            assertThat(((dev.aftermath.history.CallRecord) traffic.calls().get(1)).finished())
                    .isFalse();
        }
        rig.upstream().expect(POST).send(OK);
        client.expect(OK);
    }
}
