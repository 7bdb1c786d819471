package dev.aftermath.orders;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ExplorationTest {
    @Inject
    Explorer explorer;

    @Test
    void checkoutSurvivesEachFaultOnEachCall() {
        explorer.depth(1)
                .targets(InventoryClient.class, PaymentClient.class, DataSource.class)
                .explore(trial ->
                        Claim.ofStatus(Shop.checkOut(trial.id()).extract().statusCode()))
                .assertSafe();
    }
}
