package dev.aftermath.corpus.races;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The anomalies of Martin Kleppmann's Hermitage (github.com/ept/hermitage), as pairs of operations that store what they read.
 * The findings must equal its table for PostgreSQL.
 */
@QuarkusTest
class HermitageTest extends CorpusTest {

    @Inject
    Database database;

    /** One transaction on the rows of a trial, which begin as (1, 10) and (2, 20). */
    private record Rows(Database.Session session, String trial) {

        int get(int id) throws SQLException {
            return number("select value from hermitage where trial = ? and id = " + id);
        }

        int count(String condition) throws SQLException {
            return number("select count(*) from hermitage where trial = ? and " + condition);
        }

        int number(String query) throws SQLException {
            return Integer.parseInt(session.query(query, trial).get(0));
        }

        void put(int id, int value) throws SQLException {
            session.update(
                    "insert into hermitage values (?, ?, ?) on conflict (trial, id) do update set value = excluded.value",
                    trial,
                    id,
                    value);
        }

        void putBoth(int first, int second) throws SQLException {
            put(1, first);
            put(2, second);
        }

        /** Spoils a row where each transaction has read the other's write. One of them may. */
        void sawTheOther(boolean saw) throws SQLException {
            if (saw
                    && number(
                                    "insert into sightings values (?, 1) on conflict (trial) do update set n = sightings.n + 1 returning n")
                            > 1) {
                put(1, -1);
            }
        }
    }

    private interface Transaction {
        void run(Rows rows) throws SQLException;
    }

    private static final class Aborted extends RuntimeException {}

    private static List<Transaction> pair(String anomaly) {
        Transaction copies = rows -> rows.put(9, rows.get(1));
        Transaction increments = rows -> rows.put(1, rows.get(1) + 1);
        return switch (anomaly) {
            case "G0" -> List.of(rows -> rows.putBoth(11, 21), rows -> rows.putBoth(12, 22));
            case "G1a" ->
                List.of(copies, rows -> {
                    rows.put(1, 101);
                    throw new Aborted();
                });
            case "G1b" ->
                List.of(copies, rows -> {
                    rows.put(1, 101);
                    rows.put(1, 11);
                });
            case "G1c" ->
                List.of(
                        rows -> {
                            rows.put(1, 11);
                            rows.sawTheOther(rows.get(2) == 22);
                        },
                        rows -> {
                            rows.put(2, 22);
                            rows.sawTheOther(rows.get(1) == 11);
                        });
            case "OTV" ->
                List.of(
                        rows -> rows.put(9, rows.get(1) == 11 && rows.get(2) == 20 ? -1 : 1),
                        rows -> rows.putBoth(11, 19));
            case "PMP" ->
                List.of(
                        rows -> rows.put(9, 1 - rows.count("value = 30") + rows.count("value % 3 = 0")),
                        rows -> rows.put(3, 30));
            case "P4" -> List.of(increments, increments);
            case "G-single" -> List.of(rows -> rows.put(9, rows.get(1) + rows.get(2)), rows -> rows.putBoth(12, 18));
            case "G2-item" ->
                List.of(rows -> rows.put(1, rows.get(1) + rows.get(2)), rows -> rows.put(2, rows.get(1) + rows.get(2)));
            case "G2" ->
                List.of(
                        rows -> rows.put(3, 30 + 3 * rows.count("value % 3 = 0")),
                        rows -> rows.put(4, 42 + 3 * rows.count("value % 3 = 0")));
            default -> throw new IllegalArgumentException(anomaly);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            G0       |
            G1a      |
            G1b      |
            G1c      |
            OTV      |
            PMP      | read committed
            P4       | read committed
            G-single | read committed
            G2-item  | read committed, repeatable read
            G2       | read committed, repeatable read
            """)
    void anAnomalyIsFoundAtJustTheLevelsThatAllowIt(String anomaly, String allowing) {
        List<String> found = Stream.of("read committed", "repeatable read", "serializable")
                .filter(level -> isFound(pair(anomaly), level))
                .toList();

        assertThat(String.join(", ", found)).isEqualTo(requireNonNullElse(allowing, ""));
    }

    private boolean isFound(List<Transaction> pair, String level) {
        Exploration exploration = explorer.menu("races")
                .depth(1)
                .settleWithin(Duration.ofMillis(50))
                .allowing("sightings")
                .given(trial ->
                        database.update("insert into hermitage values (?, 1, 10), (?, 2, 20)", trial.id(), trial.id()))
                .alongside("T2", at(level, pair.get(1)))
                .explore(at(level, pair.get(0)));
        assertThat(exploration.gaps()).isEmpty();
        assertThat(exploration.findings())
                .allMatch(finding -> finding.kind().equals("race_anomaly") && !finding.flaky(), exploration.toString());
        return !exploration.findings().isEmpty();
    }

    private Explorer.Operation at(String level, Transaction transaction) {
        return trial -> {
            try {
                return database.transaction(session -> {
                    session.update("set transaction isolation level " + level);
                    transaction.run(new Rows(session, trial.id()));
                    return Claim.SUCCEEDED;
                });
            } catch (Aborted | IllegalStateException rolledBack) {
                return Claim.FAILED;
            }
        };
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
