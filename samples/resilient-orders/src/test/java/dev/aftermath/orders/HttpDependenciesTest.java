package dev.aftermath.orders;

import static dev.aftermath.orders.Shop.PATIENCE;
import static dev.aftermath.orders.Shop.checkOut;
import static dev.aftermath.orders.Shop.newId;
import static dev.aftermath.orders.Shop.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import dev.aftermath.ActiveFault;
import dev.aftermath.Effects;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HttpDependenciesTest {
    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Test
    void aHungDependencyTimesOut() {
        faults.target(InventoryClient.class).hangs();

        checkOut(newId()).statusCode(503);
        assertThat(effects.of(PaymentClient.class)).isEmpty();
    }

    @Test
    void transientFailuresAreRetried() {
        faults.target(InventoryClient.class).http().forFirst(2).respondsWith(503);

        checkOut(newId()).statusCode(204);
    }

    @Test
    void theBreakerOpensAndRecovers() {
        // With no clean-up, the breaker has to close by itself.
        try (ActiveFault down =
                faults.target(InventoryClient.class).http().respondsWith(500).withoutCleanup()) {
            for (int order = 0; order < 3; order++) {
                checkOut(newId()).statusCode(503);
            }
            assertThat(down.strikes())
                    .as("three tries for each of two orders, and none for the third")
                    .isEqualTo(6);
        }
        await().atMost(PATIENCE).untilAsserted(() -> checkOut(newId()).statusCode(204));
    }

    @Test
    void aStreamCutHalfwayIsReadAgain() {
        faults.target(CarrierClient.class).forFirst(1).diesMidRequest(Moment.Http.afterSseEvents(2));

        read("/tracking/7").statusCode(200).body("", contains("depot", "hub", "van", "door"));
    }

    @Test
    void aSlowDependencyKeepsOnlyItsBulkheadsThreads() {
        ActiveFault slow = faults.target(CatalogueClient::related).holds();
        List<CompletableFuture<Void>> inside = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> read("/products/pen/related").body("", contains("ink")),
                        task -> new Thread(task).start()))
                .limit(2)
                .toList();
        slow.awaitStrikes(2, PATIENCE);

        read("/products/pen/related").statusCode(200).body("", empty());
        slow.close();
        inside.forEach(CompletableFuture::join);
    }

    @Test
    void aConnectThatNeverCompletesTimesOut() {
        faults.target(CarrierClient.class).connectTimeout();

        read("/tracking/7").statusCode(503);
    }

    @Test
    void retryAfterIsHonoured() {
        Target payments = faults.target(PaymentClient.class);
        payments.http().forFirst(1).respondsWith(429).header("Retry-After", "2");

        checkOut(newId()).statusCode(204);
        payments.traffic().assertGapsAtLeast(Duration.ofSeconds(2));
    }

    @Test
    void aLostPaymentReplyChargesOnce() {
        faults.target(PaymentClient::charge).forFirst(1).losesReply();

        checkOut(newId()).statusCode(204);
        assertThat(effects.of(PaymentClient.class)).hasSize(1);
    }

    @Test
    void aRateLimitedLlmProviderGivesAPlainNote() {
        faults.target(GiftNotes.class).http().respondsWith(429).header("Retry-After", "60");

        read("/products/pen/gift-note").statusCode(200).body(equalTo("Enjoy your gift!"));
    }

    @Test
    void retriesDoNotStack() {
        ActiveFault down = faults.target(PaymentClient.class).http().respondsWith(503);

        checkOut(newId()).statusCode(503);
        assertThat(down.strikes()).isEqualTo(3);
    }
}
