package dev.aftermath.corpus.waits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.corpus.support.Database;
import dev.aftermath.corpus.support.WithScheduler;
import dev.aftermath.it.support.Drill;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ClockTest extends WithScheduler {
    @Inject
    Timekeeping timekeeping;

    @Inject
    Database database;

    @Test
    void clocksAgreeWithTheJumpsAndAreRightAfterwards() {
        Instant before = Instant.now();
        long nanosBefore = System.nanoTime();

        explorer.depth(1).explore(post("/timekeeping/reading")).assertSafe();

        List<Timekeeping.Reading> readings = timekeeping.readings();
        assertThat(readings).extracting(Timekeeping.Reading::instant).isSorted();
        Timekeeping.Reading first = readings.get(0);
        Timekeeping.Reading second = readings.get(1);
        assertThat(List.of(
                        Duration.between(first.instant(), second.instant()),
                        Duration.ofMillis(second.millis() - first.millis()),
                        Duration.ofNanos(second.nanos() - first.nanos())))
                .allSatisfy(slept -> assertThat(slept).isBetween(Duration.ofSeconds(599), Duration.ofSeconds(660)));
        assertThat(Instant.now()).isBefore(before.plusSeconds(599));
        assertThat(Duration.ofNanos(System.nanoTime() - nanosBefore)).isLessThan(Duration.ofSeconds(599));
        int sweeps = timekeeping.sweeps();
        Drill.eventually(() -> assertThat(timekeeping.sweeps()).isGreaterThan(sweeps + 1));
    }

    @Test
    void aLeaseRunsOutWithTheJumps() {
        List<Claim> claims = new CopyOnWriteArrayList<>();

        explorer.callerRetries(0)
                .check("note", trial -> claims.add(trial.claim()))
                .only("loses-reply on redis:<default> SET #1")
                .explore(post("/timekeeping/lease"))
                .assertSafe();

        assertThat(claims).containsOnly(Claim.SUCCEEDED);
    }

    @Test
    void aBreakerAndARateLimitCostNoTime() {
        List<Claim> claims = new CopyOnWriteArrayList<>();

        explorer.callerRetries(0)
                .menu("resets", "loses-reply", "responds-with:503")
                .check("note", trial -> claims.add(trial.claim()))
                .depth(1)
                .explore(post("/timekeeping/guarded"))
                .assertSafe();

        assertThat(claims).containsOnly(Claim.SUCCEEDED);
        explorer.depth(1).explore(post("/timekeeping/guarded")).assertSafe();
    }

    @Test
    void aTimeThatTheDatabaseStampedCausesNoFinding() {
        Exploration exploration = explorer.depth(1).explore(post("/timekeeping/offer"));

        exploration.assertSafe();
        assertThat(exploration.toString()).contains("each trial started at the real time");
    }

    @Test
    void whatExpiresMuchLaterIsNoPartOfTheWork() {
        try {
            explorer.depth(1)
                    .check(
                            "reserved",
                            trial -> assertThat(database.query("select id from reservations where id = ?", trial.id()))
                                    .hasSize(1))
                    .explore(post("/timekeeping/reservation"))
                    .assertSafe();
        } finally {
            timekeeping.forget();
        }
    }

    @Test
    void theClockWaitsForACallThatIsStillConnecting() {
        explorer.explore(post("/timekeeping/watched")).assertSafe();

        assertThat(timekeeping.alarms()).isZero();
    }
}
