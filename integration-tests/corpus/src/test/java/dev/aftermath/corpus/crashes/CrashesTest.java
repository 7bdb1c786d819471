package dev.aftermath.corpus.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Exploration;
import dev.aftermath.Finding;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class CrashesTest extends CorpusTest {

    @Inject
    Listener listener;

    @Inject
    Scheduler scheduler;

    @AfterEach
    void restore() {
        scheduler.pause();
        Listener.SEEDS.set(false);
    }

    /** Faults show some of these bugs too, so only crashes are tried. They are on the default menu. */
    private void assertACrashShows(String path, String... kinds) {
        assertFinds(explorer.menu("crashes"), post(path), kinds);
    }

    @Test
    void k1WorkWaitsOnlyInAQueue() {
        assertACrashShows("/fulfilments/queued", "missing_effect");
    }

    @Test
    void k1WorkThatBeatsTheAnswerIsLostAllTheSame() {
        assertACrashShows("/fulfilments/outrun", "missing_effect");
        assertThat(explorer.depth(1).explore(post("/fulfilments/outrun")).findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains(", with a crash", "crashes on rest-client:sandbox POST /charges #1");
    }

    @Test
    void k2TakenJobIsNeverPickedUpAgain() {
        scheduler.resume();
        assertACrashShows("/fulfilments/stored/taken", "missing_effect");
    }

    @Test
    void k1AndK2TwinWithALease() {
        scheduler.resume();
        assertSafe(post("/fulfilments/stored/leased"));
    }

    @Test
    void k2TwinResumesAtStartUp() {
        scheduler.resume();
        explorer.menu("crashes").explore(post("/fulfilments/stored/resumed")).assertSafe();
    }

    @ParameterizedTest
    @ValueSource(strings = {"remembered", "cached"})
    void k3SeenIdsAreInMemory(String variant) {
        assertACrashShows("/receipts/" + variant, "duplicate_effect");
    }

    @Test
    void k3Twin() {
        assertSafe(post("/receipts/stored"));
    }

    @Test
    void k4SagaCompensatesOnlyInACatch() {
        assertACrashShows("/sagas/trusting", "false_success");
    }

    @Test
    void k4TwinFinishesAtStartUp() {
        explorer.menu("crashes").explore(post("/sagas/stored")).assertSafe();
    }

    @Test
    void k4Twin() {
        assertSafe(post("/sagas/resuming"));
    }

    @Test
    void k6LockNeverExpires() {
        assertACrashShows("/sagas/locked/0", "unresolved_outcome");
    }

    @Test
    void k6Twin() {
        assertSafe(post("/sagas/locked/30"));
    }

    @Test
    void anInjectedBeanLosesItsMemoryKeepsItsSettingsAndTakesItsPortAgain() {
        listener.greetWith("hi");
        listener.hear("before");

        explorer.menu("crashes").explore(post("/receipts/stored")).assertSafe();

        listener.hear("after");
        assertThat(listener.heard()).containsExactly("hi after");
    }

    @Test
    void aStartUpThatWipesAStoreIsNamedWithTheLineThatLeavesCrashesOut() {
        Listener.SEEDS.set(true);

        Exploration exploration = explorer.depth(1).explore(post("/receipts/stored"));

        assertThat(exploration.findings()).isEmpty();
        assertThat(exploration.gaps())
                .singleElement()
                .asString()
                .contains("wipes or seeds receipts", "without(\"crashes\")");
        explorer.depth(1).without("crashes").explore(post("/receipts/stored")).assertSafe();
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
