package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The first three counts are those of table 1 in "Service-Level Fault Injection Testing" (Meiklejohn et al., SoCC 2021). */
@QuarkusTest
class EnumerationTest extends Exploring {
    private Explorer fourFaults() {
        return explorer.menu("resets", "closes", "responds-with:500", "responds-with:503")
                .callerRetries(0)
                .depth(Integer.MAX_VALUE);
    }

    private static int trials(Exploration exploration) {
        exploration.assertSafe();
        return exploration.trials();
    }

    @Test
    void twoCallsThatStopAtTheFirstFailure() {
        assertThat(trials(fourFaults()
                        .explore(trial -> honestly(() -> {
                            cards.find(trial.id());
                            rooms.find(trial.id());
                        }))))
                .isEqualTo(9);
    }

    @Test
    void twoCallsThatCarryOn() {
        assertThat(trials(fourFaults().explore(trial -> {
                    status(() -> cards.find(trial.id()));
                    return honestly(() -> rooms.find(trial.id()));
                })))
                .isEqualTo(25);
    }

    @Test
    void oneCallTriedTwice() {
        assertThat(trials(fourFaults()
                        .explore(trial -> works(() -> cards.find(trial.id()))
                                ? Claim.SUCCEEDED
                                : honestly(() -> cards.find(trial.id())))))
                .isEqualTo(21);
    }

    @Test
    void threeCallsInParallelTwoOfThemAlike() {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            assertThat(trials(fourFaults().explore(trial -> {
                        threads.invokeAll(List.<Callable<Integer>>of(
                                () -> status(() -> cards.put(trial.id() + "-a", Records.record("a"))),
                                () -> status(() -> cards.put(trial.id() + "-b", Records.record("b"))),
                                () -> status(() -> rooms.find(trial.id()))));
                        return effects.all().size() == 2 ? Claim.SUCCEEDED : Claim.UNKNOWN;
                    })))
                    .isEqualTo(125);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void theStandardMenuHasSixFaultsForAReadAndTwelveForAWriteBesideRacesAndCrashes() {
        Explorer single = explorer.depth(1);
        // A repeat, a crash after the claim, and two kinds of race before the call and before its reply.
        int others = 1 + 1 + 4;

        assertThat(trials(single.explore(trial -> honestly(() -> cards.find(trial.id())))))
                .isEqualTo(1 + 6 + others);
        assertThat(trials(single.explore(trial -> honestly(() -> cards.createOnce(trial.id())))))
                .isEqualTo(1 + 12 + others + 2);
        assertThat(trials(single.readOnly("POST /records")
                        .explore(trial -> honestly(() -> remote.createUnkeyed(trial.id())))))
                .isEqualTo(1 + 6 + others);
    }

    @Test
    void theCallersRetryIsExploredTooUnderTheSameId() {
        List<String> ids = new CopyOnWriteArrayList<>();
        Exploration replay = explorer.only(
                        "resets on rest-client:cards GET /records #1; resets on rest-client:cards GET /records #1 in run 2")
                .callerRetries(5)
                .explore(trial -> honestly(() -> {
                    ids.add(trial.id());
                    cards.find(trial.id());
                }));

        assertThat(trials(replay)).isEqualTo(2);
        assertThat(ids.stream().map(id -> Collections.frequency(ids, id)).filter(runs -> runs > 2))
                .containsExactly(3, 3, 3);
    }
}
