package dev.aftermath.corpus.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.net.Socket;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class KeysTest extends CorpusTest {
    @ParameterizedTest
    @EnumSource
    void s9RetryHasAFreshUuid(Provider provider) {
        assertFinds(post("/charges/fresh-uuid", provider), "duplicate_effect");
    }

    @ParameterizedTest
    @EnumSource
    void s9RetryHasAFreshTime(Provider provider) {
        assertFinds(post("/charges/fresh-time", provider), "duplicate_effect");
    }

    @ParameterizedTest
    @EnumSource
    void s9Twin(Provider provider) {
        assertSafe(post("/charges/keyed", provider));
    }

    @ParameterizedTest
    @EnumSource
    void s10OneKeyForAllOrders(Provider provider) {
        assertFinds(post("/charges/constant-key", provider), "false_success");
    }

    @ParameterizedTest
    @EnumSource
    void s10OneKeyForTwoWrites(Provider provider) {
        assertFinds(post("/charges/shared-key", provider), "false_success");
    }

    @ParameterizedTest
    @EnumSource
    void s10Twin(Provider provider) {
        assertSafe(post("/charges/key-per-write", provider));
    }

    @ParameterizedTest
    @EnumSource
    void c5KeyInPayPalRequestId(Provider provider) {
        assertSafe(post("/charges/paypal-header", provider));
    }

    @ParameterizedTest
    @EnumSource
    void c5KeyInXIdempotencyKey(Provider provider) {
        assertSafe(post("/charges/x-header", provider));
    }

    @ParameterizedTest
    @EnumSource
    void c5KeyInTheBody(Provider provider) {
        assertSafe(post("/charges/body-key", provider));
    }

    @ParameterizedTest
    @EnumSource
    void c8TwoRequestsMakeTheSameKeyedCall(Provider provider) {
        Explorer.Operation charge = post("/charges/keyed", provider);
        assertSafe(trial -> {
            charge.run(trial);
            return charge.run(trial);
        });
    }

    /** A server also takes a request for a pipelined one where it comes a moment after the last reply. */
    @Test
    void c8TwoRequestsArePipelined() {
        explorer.menu("responds-with:429")
                .depth(1)
                .explore(trial -> {
                    String request = "POST /charges/keyed/SANDBOX/" + trial.id() + " HTTP/1.1\r\nHost: localhost\r\n";
                    try (Socket socket = new Socket("localhost", RestAssured.port)) {
                        socket.getOutputStream()
                                .write((request + "\r\n" + request + "Connection: close\r\n\r\n").getBytes(UTF_8));
                        String replies = new String(socket.getInputStream().readAllBytes(), UTF_8);
                        int status = replies.lastIndexOf("HTTP/1.1 ") + "HTTP/1.1 ".length();
                        return Claim.ofStatus(Integer.parseInt(replies, status, status + 3, 10));
                    }
                })
                .assertSafe();
    }

    /** As in a client's pool, the thread that sends each request was started by the first. */
    @Test
    void s9TwinIsCalledFromOneThreadInAllTrials() {
        Explorer.Operation direct = post("/charges/keyed", Provider.SANDBOX);
        AtomicReference<Timer> sender = new AtomicReference<>();

        Exploration relayed = explorer.depth(1).explore(trial -> {
            FutureTask<Claim> request = new FutureTask<>(() -> direct.run(trial));
            sender.updateAndGet(timer -> timer == null ? new Timer(true) : timer)
                    .schedule(
                            new TimerTask() {
                                @Override
                                public void run() {
                                    request.run();
                                }
                            },
                            0);
            return request.get();
        });
        sender.get().cancel();

        relayed.assertSafe();
        assertThat(relayed.trials()).isEqualTo(explorer.depth(1).explore(direct).trials());
    }
}
