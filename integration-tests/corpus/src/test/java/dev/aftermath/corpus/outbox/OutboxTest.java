package dev.aftermath.corpus.outbox;

import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Poller;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class OutboxTest extends CorpusTest {
    @Inject
    Relays relays;

    @Test
    void s5SendIsNotAwaited() {
        assertFinds(post("/orders/unawaited"), "false_success", "missing_effect");
    }

    @Test
    void s5Twin() {
        try (Poller relay = new Poller(relays::sendThenDelete)) {
            assertSafe(post("/orders/outbox"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"outbox", "outbox-accepted"})
    void s6RelayDeletesBeforeTheAcknowledgement(String endpoint) {
        try (Poller relay = new Poller(relays::deleteThenSend)) {
            assertFinds(post("/orders/" + endpoint), "false_success", "missing_effect");
        }
    }

    @Test
    void s6Twin() {
        try (Poller relay = new Poller(relays::sendThenDelete)) {
            assertSafe(post("/orders/outbox-accepted"));
        }
    }

    @Test
    void anHourlyRelayGetsAnotherTurnAfterAFailure() {
        try (Poller relay = new Poller(relays::sendThenDelete, Duration.ofHours(1))) {
            explorer.only("fails-with:UNKNOWN_SERVER_ERROR on kafka:outbox Produce orders #1 in background")
                    .explore(post("/orders/outbox"))
                    .assertSafe();
        }
    }

    @Test
    void c7OutboxRowCountsAttempts() {
        try (Poller relay = new Poller(relays::sendThenMark)) {
            assertSafe(post("/orders/tracked-outbox"));
        }
    }
}
