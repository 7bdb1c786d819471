package dev.aftermath.incidents.workerqueue;

import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(UnboundedQueueTest.QuarkusDefault.class)
class UnboundedQueueTest {
    public static class QuarkusDefault implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of("quarkus.thread-pool.queue-size", "-1");
        }
    }

    @Inject
    Faults faults;

    @Test
    void everyRequestPilesUp() {
        Callers.assertStillWaits(
                Callers.firstAnswer(15, "/reports", faults.workerPool().exhausted()));
    }
}
