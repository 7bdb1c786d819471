package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.Sql;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** After one fault on any call, the table holds what a real failure of that call would have left. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class PostgresStoreTest extends OnPostgres {
    @ConfigProperty(name = "servers.postgres")
    String server;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DELIVERS_TWICE")
    void theTableHoldsWhatCommitted(SingleFault fault) throws SQLException {
        String direct = "jdbc:postgresql://" + server + "/postgres?user=shop&password=" + Program.PASSWORD;
        try (Connection store = new Driver().connect(direct, new Properties())) {
            Sql.run(store, "create table if not exists kept(id int)");
            for (int seed = 0; seed < 3; seed++) {
                List<Work> works = Work.random(seed);
                int calls = works.stream().mapToInt(PostgresStoreTest::calls).sum();
                for (int index = 0; index < calls; index++) {
                    check(store, works, fault, index, seed == 2 ? "simple" : "extended");
                }
            }
        }
    }

    /** In simple mode a batch is more than one call, so there the last calls are spared. */
    private static int calls(Work work) {
        return (work.pipelined() ? 1 : work.ids().size()) + (work.ending() == Work.Ending.AUTOCOMMIT ? 0 : 2);
    }

    private void check(Connection store, List<Work> works, SingleFault fault, int index, String queryMode)
            throws SQLException {
        Sql.run(store, "delete from kept");
        String proxied = pool.getConfiguration()
                .connectionPoolConfiguration()
                .connectionFactoryConfiguration()
                .jdbcUrl();
        List<Integer> expected = new ArrayList<>();
        int backend;
        try (Connection client = new Driver().connect(proxied + "&preferQueryMode=" + queryMode, new Properties());
                ActiveFault active = fault.apply(database, index, "40001")) {
            backend = client.unwrap(PGConnection.class).getBackendPID();
            for (Work work : works) {
                if (!client.isClosed() && commits(client, work, fault)) {
                    expected.addAll(work.ids());
                }
            }
        }
        Drill.eventually(
                () -> assertThat(Sql.run(store, "select count(*) from pg_stat_activity where pid = " + backend))
                        .isZero());
        assertThat(ids(store))
                .as("%s on call %d of %s, in %s mode", fault, index, works, queryMode)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Runs the work as a careful application would, and tells whether the server must have committed it. */
    private static boolean commits(Connection client, Work work, SingleFault fault) throws SQLException {
        boolean autocommit = work.ending() == Work.Ending.AUTOCOMMIT;
        boolean committing = autocommit;
        client.setAutoCommit(autocommit);
        try (PreparedStatement insert = client.prepareStatement("insert into kept values (?)")) {
            for (int id : work.ids()) {
                insert.setInt(1, id);
                if (work.pipelined()) {
                    insert.addBatch();
                } else {
                    insert.execute();
                }
            }
            insert.executeBatch();
            if (work.ending() == Work.Ending.COMMIT) {
                committing = true;
                client.commit();
            } else if (!autocommit) {
                client.rollback();
            }
            return committing;
        } catch (SQLException failure) {
            if (fault != SingleFault.ERROR) {
                client.close();
            } else if (!autocommit) {
                client.rollback();
            }
            return committing && fault.runsTheCall;
        }
    }

    private static List<Integer> ids(Connection store) throws SQLException {
        List<Integer> ids = new ArrayList<>();
        try (Statement select = store.createStatement();
                ResultSet rows = select.executeQuery("select id from kept")) {
            while (rows.next()) {
                ids.add(rows.getInt(1));
            }
        }
        return ids;
    }
}
