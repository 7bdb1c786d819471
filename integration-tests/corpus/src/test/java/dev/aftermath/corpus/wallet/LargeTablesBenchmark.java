package dev.aftermath.corpus.wallet;

import dev.aftermath.Exploration;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** What large tables add to the exploration of the guarded debit. The sizes take turns, and each figure is a median. */
@QuarkusTest
class LargeTablesBenchmark extends CorpusTest {

    private static final int ROUNDS = 5;

    @Inject
    Database database;

    private int trials;

    @Test
    void largeTables() {

        secondsToExplore();
        List<Double> small = new ArrayList<>();
        List<Double> untouched = new ArrayList<>();
        List<Double> updated = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {

            small.add(secondsToExplore());
            database.update(
                    "create table archive as select n as id, md5(n::text) as note from generate_series(1, 1000000) n");
            untouched.add(secondsToExplore());
            database.update("drop table archive; insert into wallet select n, 100 from generate_series(2, 100000) n");
            updated.add(secondsToExplore());
            database.update("delete from wallet where id > 1");
            database.update("vacuum full wallet");
        }
        System.out.printf(
                Locale.ROOT,
                "%nA debit on PostgreSQL, %d trials: %.2f s%n  with a million rows that it doesn't touch: %+.1f%% (goal 5%%)%n"
                        + "  with 100,000 rows in the table that it updates: %+.1f ms a trial (goal 30)%n",
                trials,
                median(small),
                (median(untouched) / median(small) - 1) * 100,
                (median(updated) - median(small)) / trials * 1000);
    }

    private double secondsToExplore() {
        long start = System.nanoTime();
        Exploration exploration = explorer.explore(post("/debits/jdbc-guarded"));
        exploration.assertSafe();
        trials = exploration.trials();
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
