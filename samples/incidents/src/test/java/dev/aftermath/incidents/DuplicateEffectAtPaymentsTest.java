package dev.aftermath.incidents;

import static io.restassured.RestAssured.given;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

/** A test as the Dev UI card offers it, run on the mended checkout. TestSourceTest holds it to what the card writes. */
@QuarkusTest
class DuplicateEffectAtPaymentsTest {
    @Inject
    Explorer explorer;

    @Test
    void survivesThePlan() {
        explorer.only("loses-reply on rest-client:payments POST /charges #1")
                .explore(trial -> Claim.ofStatus(given().basePath("")
                        .urlEncodingEnabled(false)
                        .header("Content-Type", "application/json")
                        .header("Delivery-Id", trial.id())
                        .body("{\"order\": \"{id}\"}".replace("{id}", trial.id()))
                        .post("/checkout/fixed/{id}".replace("{id}", trial.id()))
                        .statusCode()))
                .assertSafe();
    }
}
