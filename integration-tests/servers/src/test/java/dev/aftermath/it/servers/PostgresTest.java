package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class PostgresTest extends OnPostgres {

    @Inject
    Effects effects;

    @Inject
    @DataSource("pair")
    AgroalDataSource pair;

    /** It requires channel binding, so its TLS passes through the proxy. */
    @Inject
    @DataSource("bound")
    AgroalDataSource encrypted;

    @Inject
    Explorer explorer;

    @BeforeEach
    void emptyTable() throws SQLException {
        Sql.run(
                validated,
                "create table if not exists notes(id int unique deferrable initially deferred); truncate notes");
    }

    private List<String> changes() {
        return effects.of("datasource:<default>:jdbc").stream()
                .map(effect -> effect.kind() + " " + effect.resource() + " "
                        + effect.before().path("id").asText() + ">"
                        + effect.after().path("id").asText())
                .toList();
    }

    private static String state(Connection connection, String sql) {
        return catchThrowable(() -> Sql.run(connection, sql)) instanceof SQLException failure
                ? failure.getSQLState()
                : "ok";
    }

    @Test
    void drill() {
        new Drill(faults.target("datasource:impatient:jdbc"), () -> Sql.run(impatient, "select 1"))
                .run("SocketTimeoutException");
    }

    @Test
    void datasourcesFailApartThoughOneTakesItsUrlFromTheOther() throws SQLException {
        database.diesMidRequest();
        assertThatThrownBy(() -> Sql.run(pool, "select 1")).isInstanceOf(SQLException.class);
        assertThat(Sql.run(validated, "select 1")).isEqualTo(1);
    }

    @Test
    void anOutageStrikesWhereTheDriverMeetsOnlyItsResetConnection() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            FaultWindow outage = (FaultWindow) database.unavailable();
            assertThat(outage.verdict().message()).contains("never struck: no call reached the target");

            assertThat(state(connection, "select 1")).isEqualTo("08006");
            assertThat(outage.strikes()).isPositive();
        }
    }

    @Test
    void afterAFailoverWritesFailUntilTheClientReconnects() throws SQLException {
        try (Connection old = pool.getConnection()) {
            database.writes().onOpenConnections().failsWith("25006");

            assertThat(state(old, "insert into notes values (1)")).isEqualTo("25006");
            assertThat(state(old, "select count(*) from notes")).isEqualTo("ok");
            old.setAutoCommit(false);
            assertThat(state(old, "insert into notes values (2)")).isEqualTo("25006");
            old.rollback();
            assertThat(state(old, "select count(*) from notes")).isEqualTo("ok");
            old.commit();

            // The pool has to connect once it has lent all that it had.
            List<Connection> lent = new ArrayList<>();
            try {
                do {
                    lent.add(pool.getConnection());
                } while (state(lent.get(lent.size() - 1), "insert into notes values (3)")
                        .equals("25006"));
            } finally {
                for (Connection each : lent) {
                    each.close();
                }
            }
            assertThat(state(old, "insert into notes values (4)")).isEqualTo("25006");
            old.rollback();
        }
        assertThat(Sql.run(validated, "select sum(id) from notes")).isEqualTo(3);
    }

    @Test
    void eachHostHasAProxyOfItsOwn() throws SQLException {
        try (ActiveFault first = faults.target("datasource:pair:jdbc/1").unavailable()) {
            assertThat(Sql.run(pair, "select 1")).isEqualTo(1);
            assertThat(faults.target("datasource:pair:jdbc/2")
                            .calls("SELECT")
                            .traffic()
                            .count())
                    .isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7})
    void aFailedStatementAbortsItsTransaction(int earlier) throws SQLException {
        database.calls("INSERT notes").after(earlier).forFirst(1).failsWith("40P01");
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into notes values (?)")) {
            connection.setAutoCommit(false);
            // From its fifth use on, the driver sends only the statement's name.
            for (int id = 0; id < earlier; id++) {
                insert.setInt(1, id);
                insert.execute();
            }
            insert.setInt(1, 100);
            assertThatThrownBy(insert::execute).hasMessage("ERROR: Aftermath failed this INSERT with 40P01");
            assertThat(state(connection, "select 1")).isEqualTo("25P02");
            connection.rollback();
            insert.execute();
            connection.commit();
        }
        assertThat(Sql.run(validated, "select count(*) from notes")).isEqualTo(1);
        assertThat(changes()).containsExactly("CREATE notes >100");
    }

    @Test
    void aFailedCommitRollsBackAndLeavesTheSessionUsable() throws SQLException {
        database.calls("COMMIT").forFirst(1).failsWith("40001");
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Sql.run(connection, "insert into notes values (1)");
            assertThatThrownBy(connection::commit).hasFieldOrPropertyWithValue("SQLState", "40001");
            assertThat(Sql.run(connection, "select count(*) from notes")).isZero();
            connection.commit();
        }
        assertThat(changes()).isEmpty();
        assertThat(database.calls("COMMIT").traffic().calls())
                .extracting(Call::reachedUpstream)
                .containsExactly(false, true);
    }

    @Test
    void aFatalErrorEndsTheSession() throws SQLException {
        database.calls("SELECT").forFirst(1).failsWith("57P01");
        Connection connection = pool.getConnection();
        Connection physical = connection.unwrap(Connection.class);
        assertThat(state(connection, "select 1")).isEqualTo("57P01");
        assertThat(physical.isClosed()).isTrue();
        connection.close();
    }

    @Test
    void onlyRowsThatCommittedAreEffects() throws Exception {
        try (Connection connection = pool.getConnection()) {
            Sql.run(connection, "insert into notes values (1), (2)");
            assertThat(state(connection, "insert into notes values (1)")).isEqualTo("23505");
            Sql.run(connection, "update notes set id = 9 where id = 8");
            Sql.run(connection, "begin; delete from notes; rollback");
            Sql.run(
                    connection,
                    "begin; update notes set id = id + 10; savepoint a; delete from notes; rollback to a; commit");
            Sql.run(connection, "begin; delete from notes where id = 11; prepare transaction 'x'");
            assertThat(changes()).hasSize(4);
            Sql.run(connection, "commit prepared 'x'");
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy notes from stdin", new StringReader("3\n4\n5\n"));
        }
        assertThat(changes())
                .containsExactly(
                        "CREATE notes >1",
                        "CREATE notes >2",
                        "UPDATE notes 1>11",
                        "UPDATE notes 2>12",
                        "CANCEL notes 11>",
                        "CREATE notes >3",
                        "CREATE notes >4",
                        "CREATE notes >5");
        effects.assertNoViolations();
    }

    @Test
    void largeValuesAndManyRowsPassWhole() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement echo =
                        connection.prepareStatement("select ?::text || n from generate_series(1, 3) n")) {
            String large = "é".repeat(3_000_000);
            echo.setString(1, large);
            var rows = echo.executeQuery();
            for (int n = 1; n <= 3; n++) {
                assertThat(rows.next() && rows.getString(1).equals(large + n)).isTrue();
            }
            assertThat(Sql.run(connection, "select generate_series(7, 300000)")).isEqualTo(7);
        }
        assertThat(database.calls("SELECT").traffic().calls())
                .extracting(Call::status)
                .containsExactly(200, 200);
    }

    @Test
    void aQueryIsCancelled() throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement slow = connection.prepareStatement("select pg_sleep(120)")) {
            slow.setQueryTimeout(2);
            assertThatThrownBy(slow::execute).hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThat(state(connection, "select 1")).isEqualTo("ok");
        }
    }

    @Test
    void anIdleSessionHearsNotifications() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            Sql.run(connection, "listen news");
            Sql.run(validated, "notify news, 'hello'");
            assertThat(connection.unwrap(PGConnection.class).getNotifications(60_000))
                    .extracting(PGNotification::getParameter)
                    .containsExactly("hello");
            Sql.run(connection, "unlisten news");
        }
    }

    @Test
    void batchesCursorsAndCopiesPassWhole() throws Exception {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into notes values (?)");
                PreparedStatement select = connection.prepareStatement("select id from notes order by id")) {
            var copies = connection.unwrap(PGConnection.class).getCopyAPI();
            assertThatThrownBy(() -> copies.copyIn("copy notes from stdin", new StringReader("x\n".repeat(100_000))))
                    .hasFieldOrPropertyWithValue("SQLState", "22P02");
            connection.setAutoCommit(false);
            for (int id = 0; id < 1000; id++) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(1000).containsOnly(1);
            select.setFetchSize(300);
            var rows = select.executeQuery();
            for (int id = 0; id < 1000; id++) {
                assertThat(rows.next() && rows.getInt(1) == id).isTrue();
            }
            assertThat(copies.copyOut("copy notes to stdout", new StringWriter()))
                    .isEqualTo(1000);
            connection.commit();
        }
        assertThat(changes()).hasSize(1000).doesNotHaveDuplicates();
        effects.assertNoViolations();
    }

    @Test
    void anEncryptedSessionIsNotTakenForOneWithNoCalls() throws SQLException {
        Sql.run(encrypted, "create table receipts as select 1");

        String why =
                " datasource:bound:jdbc can't be told: its session is encrypted, so Aftermath sees bytes and not calls. Switch TLS off for tests.";
        assertThatThrownBy(() -> effects.of("datasource:bound:jdbc")).hasMessage("The effects of" + why);
        assertThatThrownBy(effects::all).hasMessage("The effects of" + why);
        assertThatThrownBy(effects::assertNoViolations).hasMessage("The effects of" + why);
        assertThatThrownBy(faults.target("datasource:bound:jdbc").calls("INSERT")::traffic)
                .hasMessage("The INSERT calls to" + why);

        Sql.run(pool, "insert into notes values (2)");
        assertThat(changes()).containsExactly("CREATE notes >2");
        effects.assertNoViolations(javax.sql.DataSource.class);
    }

    @Test
    void anEncryptedSessionTakesFaultsOnBytes() throws SQLException {
        assertThat(Sql.run(encrypted, "select count(*) from pg_stat_ssl where ssl and pid = pg_backend_pid()"))
                .isEqualTo(1);
        try (ActiveFault reset = faults.target("datasource:bound:jdbc").diesMidRequest()) {
            assertThatThrownBy(() -> Sql.run(encrypted, "select 1")).isInstanceOf(SQLException.class);
        }
        assertThat(Sql.run(encrypted, "select 1")).isEqualTo(1);
    }

    @Test
    void anExplorationThatMeetsAnEncryptedSessionIsIncomplete() {
        Explorer.Operation readBoth = trial -> {
            Sql.run(encrypted, "select 1");
            return catchThrowable(() -> Sql.run(pool, "select 1")) == null ? Claim.SUCCEEDED : Claim.FAILED;
        };
        Explorer brief = explorer.depth(1).menu("fails-with:40001");

        assertThatThrownBy(brief.explore(readBoth)::assertSafe)
                .hasMessageContaining("The calls to datasource:bound:jdbc can't be explored: its session is encrypted");

        Exploration rest = brief.targets(javax.sql.DataSource.class).explore(readBoth);
        rest.assertSafe();
        assertThat(rest.toString()).contains("Left out: faults on datasource:bound:jdbc");
    }
}
