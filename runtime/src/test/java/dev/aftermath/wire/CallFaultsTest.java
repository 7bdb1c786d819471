package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static dev.aftermath.wire.Rig.PATIENCE;
import static dev.aftermath.wire.Rig.POST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Direction;
import dev.aftermath.Target;
import dev.aftermath.fault.Action;
import dev.aftermath.history.History;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The symptom of each fault on a whole call, byte for byte. */
class CallFaultsTest {

    private static final String UNAVAILABLE = "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n";

    @RegisterExtension
    final Rig rig = Rig.http();

    private final Target target = rig.target;

    @Test
    void aHungRequestGoesOnWholeWhenTheFaultEnds() throws IOException {
        ActiveFault hang = target.hangs();
        Peer client = rig.client().send(POST);
        hang.awaitStrike(PATIENCE);
        rig.assertUpstreamNotDialled();
        hang.close();
        rig.upstream().expect(POST).send(OK);
        client.expect(OK);
    }

    @Test
    void aHungRequestIsDroppedOnceItsClientHasGone() throws IOException {
        try (ActiveFault hang = target.hangs()) {
            rig.client().send(POST).halfClose().expectClose();
        }
        rig.assertUpstreamNotDialled();
        assertThat(rig.calls()).singleElement().matches(call -> !call.reachedUpstream() && call.status() == 0);
    }

    @Test
    void aResetIsAResetAndACloseIsAClose() throws IOException {
        target.forFirst(1).diesMidRequest();
        target.after(1).closes();
        rig.client().send(POST).expectReset();
        rig.client().send(POST).expectClose();
        rig.assertUpstreamNotDialled();
    }

    @Test
    void aMadeUpReplyNeedsNoUpstream() throws IOException {
        rig.stopUpstream();
        target.http()
                .respondsWith(429)
                .header("Retry-After", "1")
                .contentType("text/html")
                .contentType("text/plain")
                .body("no");
        String head =
                "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\n";
        rig.client()
                .send(POST)
                .expect(head + "no")
                .send("HEAD / HTTP/1.1\r\n\r\n")
                .expect(head)
                .send("PUT / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n")
                .expect("HTTP/1.1 100 Continue\r\n\r\n")
                .send("x")
                .expect(head + "no")
                .send("GET / HTTP/1.1\r\nConnection: close\r\n\r\n")
                .expect(head.replace("Content-Length", "Connection: close\r\nContent-Length") + "no")
                .expectClose();
    }

    @Test
    void fillerIsStreamedEvenToAClientThatHalfClosed() throws IOException {
        target.http().respondsWith(200).bodyOfLength(50_000_000);
        Peer client = rig.client().send(GET).halfClose().expect("HTTP/1.1 200 OK\r\nContent-Length: 50000000\r\n\r\n");
        assertThat(client.socket.getInputStream().transferTo(OutputStream.nullOutputStream()))
                .isEqualTo(50_000_000);
    }

    @Test
    void aMadeUpReplyKeepsItsPlaceInAPipeline() throws IOException {
        target.http().requests("POST", "/charges").respondsWith(503);
        Peer client = rig.client().send(GET + POST + GET);
        Peer upstream = rig.upstream().expect(GET + GET);
        client.expectNothingYet();
        upstream.send(OK + OK);
        client.expect(OK + UNAVAILABLE + OK);
        assertThat(rig.calls()).extracting(Call::status).containsExactly(200, 503, 200);
    }

    @Test
    void callsAreCountedAcrossConnections() throws IOException {
        target.http().after(1).every(2).forFirst(2).respondsWith(503);
        for (boolean struck : List.of(false, true, false, true, false, false)) {
            Peer client = rig.client().send(GET);
            if (!struck) {
                rig.upstream().expect(GET).send(OK);
            }
            client.expect(struck ? UNAVAILABLE : OK);
        }
    }

    @Test
    void aLostReplyIsLostOnlyOnceItIsWhole() throws IOException {
        ActiveFault fault = target.losesReply();
        Peer client = rig.client().send(POST);
        Peer upstream = rig.upstream().expect(POST).send(OK.substring(0, OK.length() - 1));
        client.expectNothingYet();
        assertThat(fault.strikes()).isZero();
        upstream.send("k");
        client.expectClose();
        assertThat(rig.calls()).singleElement().matches(call -> call.reachedUpstream() && call.status() == 0);
    }

    @Test
    void aReplacedReplyLeavesTheConnectionUsable() throws IOException {
        target.http().forFirst(1).commitsThenRespondsWith(503);
        Peer client = rig.client().send(POST);
        Peer upstream = rig.upstream().expect(POST).send(OK);
        client.expect(UNAVAILABLE).send(GET);
        upstream.expect(GET).send(OK);
        client.expect(OK);
    }

    @Test
    void aHeldReplyAndItsCloseComeWhenTheFaultEnds() throws IOException {
        ActiveFault hold = target.holds();
        Peer client = rig.client().send(POST);
        rig.upstream().expect(POST).send(OK).socket.close();
        hold.awaitStrike(PATIENCE);
        client.expectNothingYet();
        hold.close();
        client.expect(OK).expectClose();
    }

    @ParameterizedTest
    @ValueSource(strings = {OK, "HTTP/1.1 200 OK\r\n\r\nuntil the end"})
    void aRequestIsDeliveredTwiceAndAnsweredOnce(String reply) throws IOException {
        ActiveFault twice = target.deliversTwice();
        Peer client = rig.client().send(POST);
        rig.upstream().expect(POST).send(reply).halfClose();
        rig.upstream()
                .expect(POST)
                .send("HTTP/1.1 409 Conflict\r\nContent-Length: 0\r\n\r\n")
                .halfClose();
        client.expect(reply).expectClose();
        assertThat(twice.strikes()).isOne();
        assertThat(rig.calls()).extracting(Call::status).containsExactly(200);
    }

    @Test
    void aPooledConnectionThatSawARepeatedDeliveryLetsGoOfItsHistory() throws Exception {
        ActiveFault twice = target.deliversTwice();
        Peer client = rig.client().send(POST);
        rig.upstream().expect(POST).send(OK);
        rig.upstream().expect(POST).send(OK);
        client.expect(OK);
        twice.close();

        ReferenceQueue<History> collected = new ReferenceQueue<>();
        Reference<History> history =
                new WeakReference<>(rig.recorder.switchTo(History.bounded(new WallTime())), collected);
        rig.settle();
        System.gc();
        assertThat(collected.remove(Rig.PATIENCE.toMillis())).isSameAs(history);
        assertThat(rig.proxied.proxy().openConnections()).isOne();
    }

    @Test
    void endingALateDeliveryWaitsForItsAnswer() throws IOException {
        ActiveFault late = target.deliversLate();
        rig.client().send(POST).expectReset();
        rig.assertUpstreamNotDialled();
        CompletableFuture<Void> closed = CompletableFuture.runAsync(late::close);
        Peer upstream = rig.upstream().expect(POST).expectNothingYet();
        assertThat(closed).isNotDone();
        upstream.send(OK);
        assertThat(closed).succeedsWithin(PATIENCE);
        assertThat(rig.calls()).singleElement().matches(call -> call.reachedUpstream() && call.status() == 0);
    }

    @Test
    void endingALateDeliveryDoesNotWaitForAnUpstreamThatIsDown() throws IOException {
        rig.stopUpstream();
        try (ActiveFault late = target.deliversLate()) {
            rig.client().send(POST).expectReset();
        }
        assertThat(rig.calls()).singleElement().matches(call -> !call.reachedUpstream());
    }

    @Test
    void aSlowReplyIsNotLostToAHalfCloseOrToTheEndOfTheFault() throws IOException {
        ActiveFault slow = target.slow(Duration.ofHours(1));
        Peer client = rig.client().send(POST).halfClose();
        rig.upstream().expect(POST).expectClose().send(OK).socket.close();
        slow.awaitStrike(PATIENCE);
        client.expectNothingYet();
        slow.close();
        client.expect(OK).expectClose();
    }

    @Test
    void slicesGoOneAtATimeInTheirDirection() throws IOException {
        ActiveFault slices = target.advanced().slice(5, Duration.ofHours(1), Direction.UPSTREAM);
        Peer client = rig.client().send(POST);
        Peer upstream = rig.upstream().expect("POST ").expectNothingYet();
        slices.close();
        upstream.expect(POST.substring(5)).send(OK);
        client.expect(OK);
    }

    @Test
    void bandwidthHoldsBackWhatExceedsIt() throws IOException {
        ActiveFault trickle = target.advanced().bandwidth(1, Direction.DOWNSTREAM);
        Peer client = rig.client().send(POST);
        rig.upstream().expect(POST).send(OK);
        client.expect("H");
        assertThat(client.socket.getInputStream().available()).isLessThan(OK.length() - 1);
        trickle.close();
        client.expect(OK.substring(1));
    }

    @Test
    void equalSeedsGiveEqualJitterWithinItsBounds() {
        Action.Latency latency = new Action.Latency(Duration.ofNanos(1000), Duration.ofNanos(100), Direction.BOTH);
        Supplier<List<Long>> draws = () -> IntStream.range(0, 50)
                .mapToObj(seed -> Throttle.of(latency, seed).due(0, 1))
                .toList();
        assertThat(draws.get()).isEqualTo(draws.get()).allMatch(due -> due >= 900 && due <= 1100);
        assertThat(Set.copyOf(draws.get())).hasSizeGreaterThan(20);
    }
}
