package shop;

import static io.restassured.RestAssured.when;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Sandbox;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What differs where the application has a process of its own. */
@QuarkusIntegrationTest
class LimitsIT {
    @Singleton
    static class Declines implements Sandbox {
        @Override
        public String name() {
            return "payments";
        }

        @Override
        public Reply handle(Request request, Handler declared) {
            return request.json().path("orderId").asText().equals("declined")
                    ? Reply.error(402, "declined")
                    : declared.handle(request);
        }
    }

    @Test
    void aSandboxBeanAnswersWithNoContainer() {
        when().post("/checkout/declined").then().statusCode(503);
        when().post("/checkout/accepted").then().statusCode(201);
    }

    /** The shop's breaker opens at the first failure, and stays open for a minute. */
    @Test
    void aBreakerIsOffInAnExplorationAndNamedInItsResult(Explorer explorer, Faults faults) {
        Exploration exploration = explorer.only("responds-with:503 on rest-client:inventory POST /reservations #1")
                .settleWithin(Duration.ofMillis(100))
                .explore(trial -> Claim.ofStatus(when().post("/orders").statusCode()));
        exploration.assertSafe();
        assertTrue(exploration.toString().contains("each @CircuitBreaker was switched off"), exploration::toString);

        try (ActiveFault error = faults.target(InventoryClient.class).http().respondsWith(503)) {
            when().post("/orders").then().statusCode(503);
        }
        when().post("/orders").then().statusCode(503);
    }

    @Test
    void whatNeedsItsJvmIsRefused(Faults faults, Explorer explorer) {
        for (Executable refused : List.<Executable>of(
                faults::workerPool,
                faults::eventLoops,
                () -> faults.host("pay.example"),
                () -> explorer.also("exhausts-pool").explore(trial -> Claim.SUCCEEDED))) {
            String message = assertThrows(UnsupportedOperationException.class, refused).getMessage();
            assertTrue(message.contains("needs the application's JVM"), message);
        }
    }
}
