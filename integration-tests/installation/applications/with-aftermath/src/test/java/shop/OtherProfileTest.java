package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(OtherProfileTest.Other.class)
public class OtherProfileTest {
    public static class Other implements QuarkusTestProfile {}

    @Inject
    Faults faults;

    @RestClient
    PriceClient prices;

    @Test
    void aFaultStrikesAndEnds() {
        try (ActiveFault free = faults.target(PriceClient.class).http().respondsWith(200).body("0")) {
            assertEquals("0", prices.price());
        }
        assertEquals("1999", prices.price());
    }
}
