package dev.aftermath.corpus.races;

import dev.aftermath.corpus.support.WithScheduler;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class JobRacesTest extends WithScheduler {
    @Inject
    Payouts payouts;

    @AfterEach
    void stop() {
        payouts.taking = Payouts.Taking.NEVER_RUNS;
    }

    @Test
    void twoRunsOfAJobPayTwice() {
        payouts.taking = Payouts.Taking.AFTERWARDS;
        assertFinds(explorer.menu("races"), post("/payouts"), "race_anomaly");
    }

    @Test
    void itsTwinTakesThePayoutFirst() {
        payouts.taking = Payouts.Taking.FIRST;
        explorer.menu("races", "overlaps").explore(post("/payouts")).assertSafe();
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
