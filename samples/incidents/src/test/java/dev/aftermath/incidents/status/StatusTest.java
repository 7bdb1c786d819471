package dev.aftermath.incidents.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StatusTest {
    @Inject
    Faults faults;

    private CompletableFuture<Integer> statusWhileReportsWait(String version) {
        ActiveFault busy = faults.workerPool().exhausted();
        Callers.call("/reports");
        busy.awaitStrike(Callers.PATIENCE);
        return Callers.call("/status/" + version);
    }

    @Test
    void theStatusWaitsBehindTheReports() {
        Callers.assertStillWaits(statusWhileReportsWait("buggy"));
    }

    @Test
    void aNonBlockingStatusAnswers() {
        assertThat(statusWhileReportsWait("fixed"))
                .succeedsWithin(Callers.PATIENCE)
                .isEqualTo(200);
    }
}
