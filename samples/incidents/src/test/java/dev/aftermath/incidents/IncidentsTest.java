package dev.aftermath.incidents;

import static io.restassured.RestAssured.given;
import static io.restassured.RestAssured.post;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.incidents.webhooks.Plan;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.http.ContentType;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** No test here gives the explorer a fault. It finds each bug from the happy path, and passes each fix. */
@QuarkusTest
class IncidentsTest {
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

    private static Function<String, Explorer.Operation> posting(String resource) {
        return version -> trial -> Claim.ofStatus(post("/{resource}/{version}/{id}", resource, version, trial.id())
                .statusCode());
    }

    private static Claim announce(String path, Plan plan) {
        return Claim.ofStatus(
                given().contentType(ContentType.JSON).body(plan).post(path).statusCode());
    }

    private void assertFoundAndFixed(Function<String, Explorer.Operation> versions, String kind, String plan) {
        // Nothing here works in the background, so there is no need to wait long for a late repair.
        Exploration buggy = explorer.settleWithin(Duration.ofMillis(100)).explore(versions.apply("buggy"));
        assertThat(buggy.complete()).isTrue();
        assertThat(buggy.findings())
                .extracting(Finding::kind, Finding::plan, Finding::faultCount, Finding::flaky)
                .containsExactly(tuple(kind, plan, 1, false));

        explorer.explore(versions.apply("fixed")).assertSafe();
    }
}
