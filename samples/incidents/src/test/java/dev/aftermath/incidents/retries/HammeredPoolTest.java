package dev.aftermath.incidents.retries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HammeredPoolTest {
    private static final int CALLERS = 4;

    @Inject
    Faults faults;

    private int requestsToAFullPool(String version) {
        try (ActiveFault full = faults.pool(DataSource.class).exhausted()) {
            assertThat(Callers.rush(CALLERS, "/dashboard/" + version))
                    .map(CompletableFuture::join)
                    .containsOnly(503);
            return full.strikes();
        }
    }

    @Test
    void retriesTripleTheLoad() {
        assertThat(requestsToAFullPool("buggy")).isEqualTo(3 * CALLERS);
    }

    /** The second failure opens the breaker, so only the first caller to fail can get a retry in. */
    @Test
    void aBreakerStopsTheRetries() {
        assertThat(requestsToAFullPool("fixed")).isLessThanOrEqualTo(CALLERS + 1);
    }
}
