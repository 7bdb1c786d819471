package dev.aftermath.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults on connections, and on the bytes of a protocol that has no framer. */
class OutagesTest {

    @RegisterExtension
    final Rig rig = new Rig(new RawTcp());

    private final Target target = rig.target;
    private Peer client;
    private Peer upstream;

    @BeforeEach
    void connect() throws IOException {
        client = rig.client();
        upstream = rig.upstream().send("hello");
        client.expect("hello");
    }

    private void assertNewConnectionWorks() throws IOException {
        rig.client().send("again");
        rig.upstream().expect("again");
    }

    @Test
    void unavailableRefusesFromItsFirstMomentEveryTime() throws IOException {
        for (int round = 0; round < 100; round++) {
            try (ActiveFault outage = target.unavailable()) {
                assertThatThrownBy(rig::client).isInstanceOf(ConnectException.class);
            }
            assertNewConnectionWorks();
        }
        client.expectReset();
        upstream.expectReset();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux lets a socket hold a port without listening")
    void thePortStaysOursDuringAnOutage() {
        target.unavailable();
        assertThatThrownBy(() -> new ServerSocket(
                                rig.proxied.proxy().address().getPort(), 1, InetAddress.getByName("127.0.0.1"))
                        .close())
                .isInstanceOf(BindException.class);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux lets a connect hang on loopback")
    void connectTimeout() throws IOException {
        try (ActiveFault outage = target.connectTimeout();
                Socket socket = new Socket()) {
            assertThatThrownBy(() -> socket.connect(rig.proxied.proxy().address(), 200))
                    .isInstanceOf(SocketTimeoutException.class);
            client.expectReset();
        }
        assertNewConnectionWorks();
    }

    @Test
    void refusesNewConnectionsSparesOpenOnes() throws IOException {
        target.refusesNewConnections();
        assertThatThrownBy(rig::client).isInstanceOf(ConnectException.class);
        client.send("still");
        upstream.expect("still");
    }

    @Test
    void dropConnectionsSparesNewOnes() throws IOException {
        assertThat(target.dropConnections().strikes()).isOne();
        client.expectReset();
        assertNewConnectionWorks();
    }

    @Test
    void silencedConnectionsLoseNothing() throws IOException {
        try (ActiveFault silence = target.silencesOpenConnections()) {
            client.send("ping");
            upstream.send("pong").halfClose().expectNothingYet();
            client.expectNothingYet();
            assertNewConnectionWorks();
            assertThat(silence.strikes()).isOne();
        }
        upstream.expect("ping");
        client.expect("pong").expectClose();
    }

    @Test
    void faultsOnBytesReachAnOpenConnectionOneAfterAnother() throws IOException {
        try (ActiveFault hang = target.hangs()) {
            client.send("held");
            upstream.expectNothingYet();
        }
        upstream.expect("held");
        target.diesMidRequest(Moment.afterBytes(3));
        upstream.send("abcdef");
        client.expect("abc").expectReset();
    }

    @Test
    void aResetAtTheNextWriteKeepsThatWriteFromTheUpstream() throws IOException {
        target.diesMidRequest();
        client.send("never").expectReset();
        upstream.expectReset();
    }

    @Test
    void aReplyFollowsAHalfClose() throws IOException {
        client.send("all").halfClose();
        upstream.expect("all").expectClose().send("done").socket.close();
        client.expect("done").expectClose();
    }

    @Test
    void anUpstreamsResetArrivesAsOne() throws IOException {
        upstream.reset();
        client.expectReset();
    }

    @Test
    void aClientsResetArrivesAsOne() throws IOException {
        client.reset();
        upstream.expectReset();
    }

    @Test
    void aFaultOnCallsIsRefusedWithWhatToUseInstead() {
        assertThatThrownBy(target::losesReply)
                .hasMessage(
                        "Can't apply 'loses-reply' to test:shop: it is plain TCP, where Aftermath sees bytes and not calls. Use hangs(), slow(...), diesMidRequest(), closes() or unavailable(), or declare the target's protocol.");
    }
}
