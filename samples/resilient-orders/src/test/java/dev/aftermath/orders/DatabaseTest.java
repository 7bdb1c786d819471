package dev.aftermath.orders;

import static dev.aftermath.orders.Shop.checkOut;
import static dev.aftermath.orders.Shop.newId;
import static dev.aftermath.orders.Shop.read;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Servers.class)
class DatabaseTest {
    private final String id = newId();

    @Inject
    Faults faults;

    @Test
    @NeedsServers
    void aHungDatabaseTimesOut() {
        faults.target(DataSource.class).calls("INSERT orders").hangs();

        checkOut(id).statusCode(503);
    }

    @Test
    void aRestartedDatabaseFailsNoRequest() {
        checkOut(id).statusCode(204);
        // With no clean-up, the dead connections stay in the pool.
        faults.target(DataSource.class).dropConnections().withoutCleanup().close();

        read("/orders/" + id).statusCode(200);
    }

    @Test
    @NeedsServers
    void aDatabaseThatDiesMidTransactionLeavesNoHalfOrder() {
        try (ActiveFault death =
                faults.target(DataSource.class).calls("INSERT outbox").diesMidRequest()) {
            checkOut(id).statusCode(503);
        }
        read("/orders/" + id).statusCode(404);
    }
}
