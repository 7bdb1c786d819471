package dev.aftermath.corpus.waits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Exploration;
import dev.aftermath.corpus.provider.SandboxClient;
import dev.aftermath.corpus.support.WithScheduler;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class JobsTest extends WithScheduler {
    @Inject
    Dues dues;

    @AfterEach
    void stopTheJob() {
        dues.run(Dues.Job.NONE);
    }

    @ParameterizedTest
    @CsvSource({"MARKS_FIRST, 201", "MARKS_FIRST, 202"})
    void t3RelayMarksItsRowFirst(Dues.Job job, int status) {
        dues.run(job);
        assertFinds(post("/dues/" + status), "missing_effect");
    }

    @ParameterizedTest
    @EnumSource(names = {"HOURLY", "MARKS_FIRST_BY_THE_DATABASES_CLOCK"})
    void t3RelayHasAnotherSchedule(Dues.Job job) {
        dues.run(job);
        assertFinds(post("/dues/201"), "missing_effect");
    }

    @ParameterizedTest
    @CsvSource({"MARKS_AFTERWARDS, 201", "BY_THE_DATABASES_CLOCK, 202"})
    void t3Twin(Dues.Job job, int status) {
        dues.run(job);
        assertSafe(post("/dues/" + status));
    }

    @Test
    void t8ReconcilerRepairsOnlyItsOwnRow() {
        dues.run(Dues.Job.ONLY_NOTES_THE_REFUND);
        assertFinds(post("/dues/at-once"), "false_failure");
    }

    @Test
    void t8Twin() {
        dues.run(Dues.Job.REFUNDS);
        assertSafe(post("/dues/at-once"));
    }

    @Test
    void t8TwinWaitsForTheDatabasesClock() {
        dues.run(Dues.Job.REFUNDS_BY_THE_DATABASES_CLOCK);

        Exploration exploration = explorer.only("loses-reply on rest-client:sandbox POST /charges #1")
                .explore(post("/dues/at-once"));

        assertThat(exploration.findings()).isEmpty();
        assertThat(exploration.gaps()).singleElement().asString().contains("SELECT dues", "the database's clock");
    }

    /** Its wait is one that can't be skipped, and is longer than the first trials take. */
    @Test
    void t3RelayRunsOnTheRealClock() throws InterruptedException {
        CountDownLatch stop = new CountDownLatch(1);
        Thread relay = new Thread(() -> {
            try {
                while (!stop.await(400, TimeUnit.MILLISECONDS)) {
                    dues.relayCarelessly();
                }
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
        });
        relay.start();
        try {
            assertFinds(
                    explorer.menu("responds-with:503").depth(1).targets(SandboxClient.class),
                    post("/dues/201"),
                    "missing_effect");
        } finally {
            stop.countDown();
            relay.join();
        }
    }
}
