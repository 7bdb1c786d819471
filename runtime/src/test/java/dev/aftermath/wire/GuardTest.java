package dev.aftermath.wire;

import static dev.aftermath.wire.Rig.GET;
import static dev.aftermath.wire.Rig.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Moment;
import dev.aftermath.Target;
import dev.aftermath.fault.Verdict;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.wire.Rig.Peer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guard's messages, and the refusals that come before it. */
class GuardTest {

    @RegisterExtension
    final Rig rig = Rig.http();

    private final Target target = rig.target;

    @BeforeEach
    void begin() {
        rig.lifecycle.beginTest("this");
    }

    private void call() throws IOException {
        Peer client = rig.client().send(GET);
        rig.upstream().expect(GET).send(OK);
        client.expect(OK);
    }

    private String verdict(Verdict.Outcome outcome) {
        List<Verdict> verdicts = rig.lifecycle.endTest("this");
        assertThat(verdicts).extracting(Verdict::outcome).containsExactly(outcome);
        return verdicts.get(0).message();
    }

    @Test
    void namesTheFaultTheTargetItsPropertyAndWhoGotTraffic() {
        target.forFirst(2).hangs();
        rig.recorder.history().begin("test:bank", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        assertThat(verdict(Verdict.Outcome.FAILED)).isEqualTo("""
                The fault 'hangs first:2' on test:shop never struck: no call reached the target while it was open. \
                Check that the code under test calls this client after the fault is applied, and not a mock, a cache or an open circuit breaker.
                  test:shop takes its address from shop.url.
                  Targets that got traffic in this test: test:bank (1 call).""");
    }

    @Test
    void listsTheOperationsThatCameInstead() throws IOException {
        target.calls("POST /charge").closes();
        call();
        assertThat(verdict(Verdict.Outcome.FAILED))
                .contains(
                        "no call matched while it was open. The target's calls in this test: GET /items/{id} (1 call).");
    }

    @Test
    void aMomentThatNeverCameIsNoStrike() throws IOException {
        target.diesMidRequest(Moment.Http.afterChunks(3));
        call();
        assertThat(verdict(Verdict.Outcome.FAILED))
                .contains("'resets at:after-chunks:3'", "it picked 1 call, but no reply went on past that moment");
    }

    @Test
    void tooFewCallsForItsCount() throws IOException {
        target.after(2).closes();
        call();
        assertThat(verdict(Verdict.Outcome.FAILED)).contains("it lets 2 calls through first, and only 1 came");
    }

    @Test
    void anUpstreamThatIsNotRunningHasItsOwnMessage() throws IOException {
        rig.stopUpstream();
        target.losesReply();
        rig.client().send(GET).expectReset();
        assertThat(verdict(Verdict.Outcome.FAILED))
                .contains("it needs the upstream's reply, and the upstream at "
                        + rig.proxied.proxy().route().authority() + " isn't running");
    }

    @Test
    void anOutageThatNothingCouldObserveIsUnverified() {
        target.unavailable();
        assertThat(verdict(Verdict.Outcome.UNVERIFIED))
                .startsWith("The fault 'unavailable' on test:shop is unverified");
    }

    @Test
    void anObservedOutageWithNoAttemptFails() {
        rig.proxied.observeAttempts();
        target.unavailable();
        assertThat(verdict(Verdict.Outcome.FAILED)).contains("never struck");
    }

    @Test
    void aMadeUpCredentialStaysOutOfTheMessage() {
        target.http().respondsWith(200).header("Set-Cookie", "s3cret").body("s3cret");
        assertThat(verdict(Verdict.Outcome.FAILED))
                .contains("'responds-with:200'")
                .doesNotContain("s3cret");
    }

    @Test
    void twoFaultsOnTheSameCallsAreRefused() {
        target.calls("GET /items/{id}").every(2).hangs();
        assertThatThrownBy(target::closes)
                .hasMessage(
                        "Can't apply 'closes' to test:shop: the fault 'hangs on:\"GET /items/{id}\" every:2' is still open on the same calls."
                                + " Close that one first, or narrow both with calls(...), forFirst(n) and after(n).");
        assertThatThrownBy(
                        () -> target.calls("GET /items/{id}").after(1).every(3).closes())
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(target::unavailable).isInstanceOf(IllegalStateException.class);
        target.calls("GET /items/{id}").after(1).every(2).closes();
        target.calls("POST /charges").closes();
        assertThat(rig.lifecycle.windows()).hasSize(3);
    }

    @Test
    void oneItemOverlapsItsTemplate() {
        target.http().requests("GET", "/items/7").hangs();
        assertThatThrownBy(() -> target.calls("GET /items/{id}").closes()).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aSpentFaultIsInNobodysWay() throws IOException {
        target.forFirst(1).closes();
        rig.client().send(GET).expectClose();
        target.diesMidRequest();
        rig.client().send(GET).expectReset();
    }

    @Test
    void parallelTestsRunUntilOneAppliesAFault() {
        rig.lifecycle.beginTest("other");
        assertThatThrownBy(target::hangs)
                .hasMessageStartingWith("The tests this and other run at the same time")
                .hasMessageContaining("@Isolated");
        assertThat(rig.lifecycle.endTest("other")).isEmpty();
        target.hangs();
        assertThatThrownBy(() -> rig.lifecycle.beginTest("late")).hasMessageStartingWith("The tests this and late");
        assertThat(rig.lifecycle.endTest("late")).isEmpty();
        assertThat(verdict(Verdict.Outcome.FAILED)).contains("'hangs'");
    }
}
