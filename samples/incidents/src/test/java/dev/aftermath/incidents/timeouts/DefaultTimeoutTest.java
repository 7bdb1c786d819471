package dev.aftermath.incidents.timeouts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DefaultTimeoutTest {
    @Inject
    Faults faults;

    private CompletableFuture<Integer> quoteWhileRatesHang(Class<?> client, String version) {
        ActiveFault hang = faults.target(client).hangs();
        CompletableFuture<Integer> status = Callers.call("/quotes/" + version);
        hang.awaitStrike(Callers.PATIENCE);
        return status;
    }

    @Test
    void theCallerWaitsAsLongAsTheDependencyHangs() {
        Callers.assertStillWaits(quoteWhileRatesHang(RatesClient.Buggy.class, "buggy"));
    }

    @Test
    void aReadTimeoutAnswersTheCaller() {
        assertThat(quoteWhileRatesHang(RatesClient.Fixed.class, "fixed"))
                .succeedsWithin(Callers.PATIENCE)
                .isEqualTo(503);
    }
}
