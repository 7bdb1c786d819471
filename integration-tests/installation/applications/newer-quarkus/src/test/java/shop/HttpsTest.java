package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(SecurePrices.class)
class HttpsTest {
    @Inject
    Faults faults;

    @RestClient
    PriceClient prices;

    @Test
    void anHttpsClientWorksAndTakesFaults() {
        System.out.println("Vert.x is " + Vertx.class.getResource("Vertx.class"));
        assertEquals("2499", prices.price());
        try (ActiveFault free = faults.target(PriceClient.class).http().respondsWith(200).body("0")) {
            assertEquals("0", prices.price());
        }
        assertEquals("2499", prices.price());
    }
}
