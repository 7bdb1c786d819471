package dev.aftermath.corpus.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Finding;
import dev.aftermath.corpus.support.WithScheduler;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class JobRacesTest extends WithScheduler {
    @Inject
    Payouts payouts;

    @Inject
    Dispatches dispatches;

    @AfterEach
    void stop() {
        payouts.taking = Payouts.Taking.NEVER_RUNS;
        dispatches.pick(Dispatches.Picking.NEVER_RUNS);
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

    @Test
    void aJobThatRunsBetweenAStampAndItsInsertMissesTheRow() {
        dispatches.pick(Dispatches.Picking.SINCE_ITS_LAST_RUN);

        assertThat(explorer.menu("races").depth(1).explore(post("/dispatches")).findings())
                .extracting(Finding::kind, Finding::plan)
                .containsExactly(tuple("race_anomaly", "races:jobs on datasource:<default>:jdbc INSERT dispatches #1"));
    }

    @Test
    void anOrderThatComesWhileTheJobRunsIsClearedAway() {
        dispatches.pick(Dispatches.Picking.THEN_CLEARING_ALL);
        assertFinds(explorer.menu("races").depth(1), post("/dispatches"), "race_anomaly");
    }

    @Test
    void theirTwinGoesByTheStatus() {
        dispatches.pick(Dispatches.Picking.ALL_THAT_WAIT);
        explorer.menu("races").explore(post("/dispatches")).assertSafe();
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
