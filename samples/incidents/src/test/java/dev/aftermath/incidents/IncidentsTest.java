package dev.aftermath.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.incidents.payments.PaymentClient;
import dev.aftermath.incidents.webhooks.Plan;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.Json;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** No test here gives the explorer a fault. It finds each bug from the happy path, and passes each fix. */
@QuarkusTest
class IncidentsTest {
    private static final HttpClient CALLER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TestHTTPResource
    URI application;

    @Inject
    Explorer explorer;

    @Test
    void aCallersRetryPaysTwice() {
        assertFoundAndFixed(
                posting("checkout"), "duplicate_effect", "loses-reply on rest-client:payments POST /charges #1");
    }

    @Test
    void aKeyThatChangesOnRetryPaysTwice() {
        assertFoundAndFixed(
                posting("renewals"), "duplicate_effect", "loses-reply on rest-client:payments POST /charges #1");
    }

    @Test
    void aCancellationOvertakesItsBooking() {
        assertFoundAndFixed(
                posting("trips"), "false_failure", "delivers-late on rest-client:hotel PUT /bookings/{id} #1");
    }

    @Test
    void anOlderWebhookWins() {
        assertFoundAndFixed(
                version -> trial -> {
                    String path = "/webhooks/" + version + "/" + trial.id();
                    // The provider sends each event whatever became of the one before, and only the newest has to get
                    // through.
                    announce(path, new Plan("basic", 1));
                    return announce(path, new Plan("premium", 2));
                },
                "stale_overwrite",
                "delivers-late on rest-client:accounts PUT /plans/{customer} #1");
    }

    @Test
    void aDoubleClickSignsUpTwice() {
        assertRaceFoundAndFixed(
                version -> explorer.depth(1).explore(posting("signups").apply(version)),
                "overlaps at:reply on datasource:<default>:jdbc SELECT signups #1");
    }

    @Test
    void twoOrdersTakeOneItemFromTheStock() {
        assertRaceFoundAndFixed(
                version -> explorer.depth(1).explore(posting("sales").apply(version)),
                "races at:reply on datasource:<default>:jdbc SELECT stock #1");
    }

    @Test
    void anEarlyWebhookIsDropped() {
        Function<String, Exploration> exploring = version -> {
            String webhook = "/payments/webhook/" + version + "/";
            return explorer.depth(1)
                    .onEffect(
                            PaymentClient.class,
                            (trial, charge) -> post(
                                    webhook + charge.after().path("orderId").asText(), ""))
                    .explore(trial -> post("/payments/" + trial.id(), ""));
        };

        assertRaceFoundAndFixed(exploring, "races:webhooks at:reply on rest-client:payments POST /charges #1");
    }

    private static void assertRaceFoundAndFixed(Function<String, Exploration> versions, String plan) {
        assertThat(versions.apply("buggy").findings())
                .extracting(Finding::kind, Finding::plan, Finding::flaky)
                .contains(tuple("race_anomaly", plan, false));
        versions.apply("fixed").assertSafe();
    }

    private Function<String, Explorer.Operation> posting(String resource) {
        return version -> trial -> post("/" + resource + "/" + version + "/" + trial.id(), "");
    }

    private Claim announce(String path, Plan plan) throws IOException, InterruptedException {
        return post(path, Json.encode(plan));
    }

    /** REST Assured takes several times as long for a request, and these tests make thousands. */
    private Claim post(String path, String json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(application.resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        return Claim.ofStatus(
                CALLER.send(request, HttpResponse.BodyHandlers.discarding()).statusCode());
    }

    private void assertFoundAndFixed(Function<String, Explorer.Operation> versions, String kind, String plan) {
        // Nothing here works in the background, so there is no need to wait long for a late repair.
        Exploration buggy =
                explorer.depth(1).settleWithin(Duration.ofMillis(100)).explore(versions.apply("buggy"));
        assertThat(buggy.complete()).isTrue();
        assertThat(buggy.findings())
                .extracting(Finding::kind, Finding::plan, Finding::faultCount, Finding::flaky)
                .containsExactly(tuple(kind, plan, 1, false));

        explorer.explore(versions.apply("fixed")).assertSafe();
    }
}
