package dev.aftermath.it.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Endpoint;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Sql;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.BatchUpdateException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sqlite.SQLiteConnection;

/** The rows that each of JDBC's ways to write leaves. */
@QuarkusTest
@QuarkusTestResource(Databases.class)
class JdbcEffectsTest {
    private static final String INSERT = "insert into items values (1, 10)";

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    private DataSource pool;
    private String target;
    private int seen;

    static Stream<String> all() {
        return JdbcFaultsTest.all();
    }

    static Stream<String> withXa() {
        return Databases.among("h2-xa", "mariadb-xa");
    }

    static Stream<String> withCode() {
        return Databases.among("sqlite", "mariadb", "mysql");
    }

    static Stream<String> withProcedures() {
        return Databases.among("h2", "mariadb", "mysql");
    }

    private void use(String database) throws SQLException {
        pool = Databases.pool(database);
        target = Databases.target(database);
        Sql.run(pool, "drop table if exists parts");
        Sql.run(pool, "drop table if exists items");
        Sql.run(pool, "create table items(id int primary key, price int)");
    }

    /** The effects since it was last asked. */
    private List<String> changes() {
        List<Effect> all = effects.of(target);
        List<Effect> latest = all.subList(seen, all.size());
        seen = all.size();
        return latest.stream()
                .map(effect -> effect.kind() + " " + effect.resource() + " " + effect.after())
                .map(String::strip)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("all")
    void rowsCountOnlyOnceTheyAreCommitted(String database) throws SQLException {
        use(database);
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Sql.run(connection, "insert into items values (9, 9)");
            connection.rollback();
            Sql.run(connection, INSERT);
            Savepoint savepoint = connection.setSavepoint();
            Sql.run(connection, "insert into items values (2, 20)");
            connection.rollback(savepoint);
            assertThat(changes()).isEmpty();

            connection.commit();
            assertThat(changes()).containsExactly("CREATE items {\"id\":1,\"price\":10}");

            Sql.run(connection, "delete from items");
            connection.setAutoCommit(true);
            assertThat(changes()).containsExactly("CANCEL items");

            Sql.run(connection, "begin");
            Sql.run(connection, INSERT);
            assertThat(changes()).isEmpty();
            Sql.run(connection, "commit");
            assertThat(changes()).hasSize(1);
        }
    }

    @ParameterizedTest
    @MethodSource("withProcedures")
    void anotherTransactionsOpenWritesAreNeitherSeenNorWaitedFor(String database) throws SQLException {
        use(database);
        try (Connection open = pool.getConnection()) {
            open.setAutoCommit(false);
            Sql.run(open, "insert into items values (2, 20)");

            Sql.run(pool, INSERT);

            assertThat(changes()).containsExactly("CREATE items {\"id\":1,\"price\":10}");
            open.rollback();
        }
    }

    @Test
    void sqliteIsReadUnderAnExclusiveLockAndWithASavepointAsItsTransaction() throws SQLException {
        use("sqlite");
        try (Connection connection = pool.getConnection()) {
            for (List<String> ends : List.of(List.of("begin exclusive", "end"), List.of("savepoint a", "release a"))) {
                Sql.run(connection, ends.get(0));
                Sql.run(connection, "insert into items select count(*), 10 from items");
                assertThat(changes()).isEmpty();
                Sql.run(connection, ends.get(1));
                assertThat(changes()).hasSize(1);
            }
        }
    }

    @Test
    void writersThatWaitForSqlitesLockEachGetTheirOwnRows() throws SQLException {
        use("sqlite");

        IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.supplyAsync(
                        () -> catchThrowable(() -> {
                            for (int i = 0; i < 10; i++) {
                                try (Connection connection = pool.getConnection()) {
                                    connection.setAutoCommit(i % 2 == 0);
                                    Sql.run(connection, "insert into items values (" + (10 * writer + i) + ", 1)");
                                    connection.setAutoCommit(true);
                                }
                            }
                        }),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(writer -> assertThat(writer.join()).isNull());

        assertThat(changes()).hasSize(40).doesNotHaveDuplicates().allMatch(change -> change.startsWith("CREATE"));
    }

    @ParameterizedTest
    @MethodSource("all")
    void aBatchIsOneCall(String database) throws SQLException {
        use(database);
        Endpoint inserts = faults.target(target).calls("INSERT");
        inserts.forFirst(1).failsWith("23000");
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into items values (?, 5)")) {
            Callable<int[]> batch = () -> {
                for (int id = 1; id <= 3; id++) {
                    insert.setInt(1, id);
                    insert.addBatch();
                }
                return insert.executeBatch();
            };

            assertThatThrownBy(batch::call).isInstanceOf(BatchUpdateException.class);
            assertThat(changes()).isEmpty();
            assertThat(catchThrowable(() -> assertThat(batch.call()).hasSize(3)))
                    .isNull();
        }

        assertThat(changes()).hasSize(3);
        assertThat(inserts.traffic().assertSameBody().count()).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("all")
    void generatedKeysAndRowsWithNoKey(String database) throws SQLException {
        use(database);
        Sql.run(
                pool,
                "create table parts(id integer primary key " + (database.startsWith("sqlite") ? "" : "auto_increment")
                        + ", n int)");
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "insert into parts(n) values (7)", Statement.RETURN_GENERATED_KEYS)) {
            insert.executeUpdate();
            ResultSet keys = insert.getGeneratedKeys();
            assertThat(keys.next() ? keys.getInt(1) : 0).isOne();
        }
        assertThat(changes()).containsExactly("CREATE parts {\"id\":1,\"n\":7}");

        Sql.run(pool, "drop table parts");
        Sql.run(pool, "create table parts(n int)");
        Sql.run(pool, "insert into parts values (1), (1)");
        Sql.run(pool, "update parts set n = 2");
        assertThat(changes())
                .containsExactly(
                        "CREATE parts {\"n\":1}",
                        "CREATE parts {\"n\":1}",
                        "UPDATE parts {\"n\":2}",
                        "UPDATE parts {\"n\":2}");
    }

    @ParameterizedTest
    @MethodSource("withCode")
    void triggersAndCascadesCount(String database) throws SQLException {
        use(database);
        Sql.run(pool, "create table parts(item int, foreign key (item) references items(id) on delete cascade)");
        Sql.run(
                pool,
                "create trigger packed after insert on items for each row begin insert into parts values (new.id); end");
        try (Connection connection = pool.getConnection()) {
            Sql.run(connection, database.equals("sqlite") ? "pragma foreign_keys = on" : "set foreign_key_checks = 1");
            Sql.run(connection, INSERT);
            assertThat(changes()).contains("CREATE parts {\"item\":1}");

            Sql.run(connection, "delete from items");
            assertThat(changes()).containsExactly("CANCEL items", "CANCEL parts");
        }
    }

    @ParameterizedTest
    @MethodSource("withProcedures")
    void callableStatementsAndUpdatableRowsCount(String database) throws SQLException {
        use(database);
        Sql.run(
                pool,
                database.equals("h2")
                        ? "create alias if not exists stock for 'dev.aftermath.it.databases.JdbcEffectsTest$Procedures.stock'"
                        : "create or replace procedure stock(price int) insert into items values (1, price)");
        try (Connection connection = pool.getConnection();
                CallableStatement call = connection.prepareCall("{call stock(?)}");
                Statement select =
                        connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)) {
            call.setInt(1, 10);
            call.execute();
            assertThat(changes()).containsExactly("CREATE items {\"id\":1,\"price\":10}");

            ResultSet rows = select.executeQuery("select * from items");
            rows.next();
            rows.updateInt("price", 11);
            rows.updateRow();
            assertThat(changes()).containsExactly("UPDATE items {\"id\":1,\"price\":11}");
        }
    }

    public static final class Procedures {
        public static void stock(Connection connection, int price) throws SQLException {
            Sql.run(connection, "insert into items values (1, " + price + ")");
        }
    }

    @ParameterizedTest
    @MethodSource("withXa")
    void xaCommitsInOnePhaseOrTwoAndRollsBack(String database) throws SQLException {
        use("second-xa");
        DataSource second = pool;
        use(database);
        Runnable both =
                () -> QuarkusTransaction.requiringNew().call(() -> Sql.run(pool, INSERT) + Sql.run(second, INSERT));

        for (String state : List.of("08006", "40001")) {
            try (ActiveFault fault =
                    faults.target(target).calls("PREPARE TRANSACTION").failsWith(state)) {
                assertThatThrownBy(both::run).hasStackTraceContaining("RollbackException");
            }
            assertThat(Sql.run(second, "select count(*) from items")).isZero();
        }
        assertThat(changes()).isEmpty();

        both.run();
        assertThat(changes()).hasSize(1);
        assertThat(faults.target(target).calls("COMMIT PREPARED").traffic().count())
                .isOne();

        faults.target(target).calls("COMMIT").losesReply();
        assertThatThrownBy(() -> QuarkusTransaction.requiringNew().call(() -> Sql.run(pool, "delete from items")))
                .isNotNull();
        assertThat(changes()).containsExactly("CANCEL items");
    }

    @Test
    void unwrapGivesTheDriversOwnConnectionAndItsEffectsAreUnknown() throws SQLException {
        try (Connection h2 = Databases.pool("h2").getConnection();
                Connection sqlite = Databases.pool("sqlite").getConnection()) {
            assertThat(h2.isWrapperFor(JdbcConnection.class)).isTrue();
            assertThat(h2.unwrap(JdbcConnection.class).getSession()).isNotNull();
            assertThat(sqlite.unwrap(Connection.class)).isInstanceOf(SQLiteConnection.class);
        }

        assertThatThrownBy(() -> effects.of(Databases.target("h2"))).hasMessageContaining("unwraps a connection");
    }
}
