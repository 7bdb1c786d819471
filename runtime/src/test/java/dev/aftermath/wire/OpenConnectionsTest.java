package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static dev.aftermath.wire.Rig.POST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults that are tied to the connections that are open when they begin. */
class OpenConnectionsTest {

    @RegisterExtension
    final Rig rig = Rig.http();

    @RegisterExtension
    final Rig tcp = new Rig(new RawTcp());

    private void passesOnANewConnection(String request) throws IOException {
        Peer client = rig.client().send(request);
        rig.upstream().expect(request).send(OK);
        client.expect(OK);
    }

    @Test
    void readsAndNewConnectionsAreSparedAndNotCounted() throws IOException {
        Peer old = rig.client();
        rig.target.writes().onOpenConnections().forFirst(1).closes();

        passesOnANewConnection(POST);
        old.send(GET);
        rig.upstream().expect(GET).send(OK);
        old.expect(OK).send(POST).expectClose();

        assertThat(rig.target.writes().traffic().calls())
                .extracting(Call::status)
                .containsExactly(200, 0);
    }

    @Test
    void aHangReachesAReplyThatIsUnderWay() throws IOException {
        String start = "HTTP/1.1 200 OK\r\n\r\none";
        Peer old = rig.client().send(GET);
        Peer upstream = rig.upstream().expect(GET).send(start);
        old.expect(start);

        try (ActiveFault hang = rig.target.onOpenConnections().hangs()) {
            upstream.send("two");
            hang.awaitStrike(Rig.PATIENCE);
            passesOnANewConnection(GET);
            old.expectNothingYet();
        }
        old.expect("two");
    }

    @Test
    void plainTcpHasConnectionsButNoWrites() throws IOException {
        Peer old = tcp.client().send("a");
        tcp.upstream().expect("a");
        assertThatThrownBy(() -> tcp.target.writes().closes()).hasMessageContaining("it is plain TCP");
        tcp.target.onOpenConnections().closes();

        tcp.client().send("b");
        tcp.upstream().expect("b");
        old.send("c").expectClose();
    }

    @Test
    void theGuardSaysWhatWasMissing() throws IOException {
        FaultWindow fault =
                (FaultWindow) rig.target.writes().onOpenConnections().closes();

        passesOnANewConnection(GET);
        assertThat(fault.verdict().message()).contains("no call matched while it was open");
        passesOnANewConnection(POST);
        assertThat(fault.verdict().message())
                .contains(
                        "'closes writes on-open-connections' on test:shop never struck",
                        "its calls came only on newer ones. Make a call first");
    }

    @Test
    void countsKeepTwoFaultsApartOnlyWhereTheyCountTheSameCalls() {
        rig.target.onOpenConnections().forFirst(1).closes();

        assertThatThrownBy(() -> rig.target.after(1).hangs()).hasMessageContaining("is still open on the same calls");
        rig.target.onOpenConnections().after(1).hangs();
    }
}
