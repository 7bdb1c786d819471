package dev.aftermath.incidents.eventloop;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BlockedLoopTest {
    @Inject
    Faults faults;

    private void totalWhileThePoolIsFull(String version) {
        faults.pool(DataSource.class).exhausted();
        try (ActiveFault watch = faults.eventLoops().watched()) {
            get("/totals/" + version).then().statusCode(500);
        }
    }

    @Test
    void theWatchNamesTheCallThatBlocks() {
        assertThatThrownBy(() -> totalWhileThePoolIsFull("buggy"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("was blocked", "Orders.count(");
    }

    @Test
    void onAWorkerThreadItBlocksNoLoop() {
        totalWhileThePoolIsFull("fixed");
    }
}
