package shop;

import static io.restassured.RestAssured.when;

import io.quarkus.test.junit.QuarkusIntegrationTest;
import org.junit.jupiter.api.Test;

/** Knows nothing of Aftermath, and comes after classes that use it. */
@QuarkusIntegrationTest
class UnawareIT {
    @Test
    void noSandboxTakesTheCall() {
        when().post("/checkout/1").then().statusCode(503);
    }
}
