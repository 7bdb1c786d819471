package dev.aftermath.incidents.workerqueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BoundedQueueTest {
    @Inject
    Faults faults;

    @Test
    void requestsPastTheTenthAreTurnedAway() {
        assertThat(Callers.firstAnswer(15, "/reports", faults.workerPool().exhausted()))
                .succeedsWithin(Callers.PATIENCE)
                .isEqualTo(503);
    }
}
