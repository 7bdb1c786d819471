package dev.aftermath.incidents.waiters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(StockDatabase.class)
class WaitersTest {
    @Inject
    Faults faults;

    private CompletableFuture<Object> firstOfTen(String dataSource, String version) {
        return Callers.firstAnswer(
                10,
                "/stock/" + version,
                faults.pool("datasource:" + dataSource + ":reactive-pool").exhausted());
    }

    @Test
    void everyRequestWaits() {
        Callers.assertStillWaits(firstOfTen("buggy-stock", "buggy"));
    }

    @Test
    void requestsPastTheFourthAreTurnedAway() {
        assertThat(firstOfTen("stock", "fixed"))
                .succeedsWithin(Callers.PATIENCE)
                .isEqualTo(503);
    }
}
