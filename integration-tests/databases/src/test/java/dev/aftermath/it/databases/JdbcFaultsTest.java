package dev.aftermath.it.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Endpoint;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import dev.aftermath.it.support.Sql;
import dev.aftermath.quarkus.Cleanups;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each fault does to a JDBC connection. */
@QuarkusTest
@QuarkusTestResource(Databases.class)
class JdbcFaultsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String COUNT = "select count(*) from notes";
    private static final String INSERT = "insert into notes values (1)";

    @Inject
    Faults faults;

    @Inject
    Cleanups cleanups;

    private DataSource pool;
    private Target target;

    static Stream<String> all() {
        return Stream.concat(withoutProxy(), withProxy());
    }

    static Stream<String> withoutProxy() {
        return Stream.of("h2", "h2-unnamed", "sqlite", "sqlite-memory", "sqlite-shared");
    }

    static Stream<String> withProxy() {
        return Databases.among("h2-tcp", "mariadb", "mysql");
    }

    static Stream<String> withTimeOut() {
        return Databases.among("h2-impatient", "mariadb", "mysql");
    }

    private void use(String database) throws SQLException {
        pool = Databases.pool(database);
        target = faults.target(Databases.target(database));
        Sql.run(pool, "create table if not exists notes(n int)");
        Sql.run(pool, "delete from notes");
    }

    private CompletableFuture<Throwable> insertAside() {
        return CompletableFuture.supplyAsync(() -> catchThrowable(() -> Sql.run(pool, INSERT)));
    }

    @ParameterizedTest
    @MethodSource("all")
    void aBrokenConnectionStaysBrokenAndTheDataStays(String database) throws SQLException {
        use(database);
        try (ActiveFault lost = target.calls("INSERT").losesReply();
                Connection connection = pool.getConnection();
                PreparedStatement earlier = connection.prepareStatement(COUNT)) {
            assertThatThrownBy(() -> Sql.run(connection, INSERT)).isInstanceOf(SQLException.class);

            assertThat(connection.isValid(1)).isFalse();
            assertThatThrownBy(earlier::executeQuery).hasMessageContaining("Aftermath broke the connection");
            assertThatThrownBy(connection::createStatement).isInstanceOf(SQLException.class);
        }
        cleanups.run();

        assertThat(Sql.run(pool, COUNT)).isOne();
    }

    @ParameterizedTest
    @MethodSource("all")
    void afterAFailoverWritesFailUntilTheClientReconnects(String database) throws SQLException {
        use(database);
        target.writes().onOpenConnections().failsWith("25006");

        assertThat(catchThrowable(() -> Sql.run(pool, INSERT))).hasFieldOrPropertyWithValue("SQLState", "25006");
        assertThat(Sql.run(pool, COUNT)).isZero();
        target.dropConnections().close();
        cleanups.run();

        Sql.run(pool, INSERT);
        assertThat(Sql.run(pool, COUNT)).isOne();
    }

    @ParameterizedTest
    @MethodSource("withProxy")
    void theExceptionIsThatOfARealReset(String database) throws SQLException {
        use(database);
        for (String call : List.of("INSERT", "COMMIT")) {
            SQLException real = brokenAt(call, target);
            SQLException made = brokenAt(call, target.calls(call));

            assertThat((Throwable) real).message().doesNotContain("Aftermath");
            assertThat((Throwable) made).hasSameClassAs(real);
            assertThat(made.getSQLState()).isEqualTo(real.getSQLState());
            assertThat(made.getErrorCode()).isEqualTo(real.getErrorCode());
        }
    }

    private SQLException brokenAt(String call, Endpoint calls) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(INSERT);
            try (ActiveFault reset = calls.diesMidRequest()) {
                return catchThrowableOfType(
                        SQLException.class,
                        call.equals("COMMIT") ? connection::commit : () -> statement.execute(INSERT));
            }
        } finally {
            cleanups.run();
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void anErrorFailsItsStatementAndADeadlockItsTransaction(String database) throws SQLException {
        use(database);
        for (String state : List.of("40001", "23000")) {
            try (Connection connection = pool.getConnection();
                    ActiveFault fails = target.calls("UPDATE").failsWith(state)) {
                connection.setAutoCommit(false);
                Sql.run(connection, INSERT);
                assertThatThrownBy(() -> Sql.run(connection, "update notes set n = 2"))
                        .isInstanceOf(
                                state.equals("40001")
                                        ? SQLTransactionRollbackException.class
                                        : SQLIntegrityConstraintViolationException.class);
                connection.commit();
            }
            assertThat(Sql.run(pool, "select sum(n) from notes")).isEqualTo(state.equals("40001") ? 0 : 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2", "sqlite"})
    void aHangComesBeforeTheWriteAndAHoldAfterIt(String database) throws SQLException {
        use(database);
        for (int written = 0; written < 2; written++) {
            CompletableFuture<Throwable> insert;
            try (ActiveFault fault = written == 0
                    ? target.calls("INSERT").hangs()
                    : target.calls("INSERT").holds()) {
                insert = insertAside();
                fault.awaitStrike(PATIENCE);
                assertThat(Sql.run(pool, COUNT)).isEqualTo(2 * written);
                assertThat(insert).isNotDone();
            }
            assertThat(insert).succeedsWithin(PATIENCE).isNull();
        }
    }

    @Test
    void aHangEndsAtTheQueryTimeOutAndAtACancel() throws SQLException {
        use("sqlite");
        ActiveFault hang = target.calls("INSERT").hangs();
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            CompletableFuture<Throwable> insert =
                    CompletableFuture.supplyAsync(() -> catchThrowable(() -> statement.execute(INSERT)));
            hang.awaitStrike(PATIENCE);
            statement.cancel();
            assertThat(insert.join()).hasMessageContaining("cancelled");

            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute(INSERT)).isInstanceOf(SQLTimeoutException.class);
            assertThat(Sql.run(connection, COUNT)).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("withTimeOut")
    void aHangEndsAtTheNetworkTimeOut(String database) throws SQLException {
        use(database);
        try (ActiveFault hang = target.calls("INSERT").hangs();
                Connection connection = pool.getConnection()) {
            // H2 ignores this, and has a time-out in its URL.
            connection.setNetworkTimeout(Runnable::run, 200);

            assertThatThrownBy(() -> Sql.run(connection, INSERT)).isInstanceOf(SQLException.class);
            assertThat(connection.isValid(1)).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void aSlowCallStrikesOnceAndIsRecordedOnce(String database) throws SQLException {
        use(database);
        ActiveFault slow = target.calls("INSERT notes").slow(Duration.ofMillis(30));

        Sql.run(pool, INSERT);

        assertThat(slow.strikes()).isOne();
        assertThat(target.calls("INSERT").traffic().calls()).singleElement().satisfies(call -> {
            assertThat(call.duration()).isGreaterThanOrEqualTo(Duration.ofMillis(30));
            assertThat(call.body()).isEqualTo(INSERT);
        });
    }

    @ParameterizedTest
    @MethodSource("withoutProxy")
    void withNoProxyTheConnectionsTakeTheOutages(String database) throws SQLException {
        use(database);
        Sql.run(pool, INSERT);
        try (ActiveFault outage = target.unavailable()) {
            assertThat(outage.strikes()).isZero();
            assertThatThrownBy(() -> Sql.run(pool, COUNT)).isInstanceOf(SQLException.class);
            assertThat(outage.strikes()).isOne();
        }
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Sql.run(connection, INSERT);
            target.dropConnections().close();
            assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
        }

        assertThat(Sql.run(pool, COUNT)).isOne();
    }

    @Test
    void aDatabaseThatIsUnavailableRefusesNewConnectionsToo() throws SQLException {
        use("h2-unnamed");
        try (ActiveFault outage = target.unavailable()) {
            assertThatThrownBy(() -> Sql.run(pool, COUNT)).isInstanceOf(SQLException.class);
            assertThatThrownBy(pool::getConnection).hasMessageContaining("Connection is broken");
        }
        assertThat(Sql.run(pool, "select count(*) from once")).isZero();
    }

    @Test
    void aFaultOnBytesIsRefusedWhereThereAreNone() {
        assertThatThrownBy(() -> faults.target(Databases.target("h2")).diesMidRequest(Moment.afterBytes(3)))
                .hasMessage(
                        "Can't apply 'resets' to datasource:h2:jdbc: it has no proxy to count bytes, since it is a database with no socket to break. Use a database server for tests.");
        assertThatThrownBy(() -> faults.target(Databases.target("h2-tcp"))
                        .calls("COMMIT")
                        .diesMidRequest(Moment.afterBytes(3)))
                .hasMessageContaining("a JDBC call has no bytes to count");
    }

    @Test
    void callsAreRecordedWhileNothingWatches() throws SQLException {
        use("h2");
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into notes values (?)")) {
            for (int value : List.of(1, 2, 1)) {
                insert.setInt(1, value);
                insert.executeUpdate();
            }
            assertThatThrownBy(() -> Sql.run(connection, "insert into notes values ('x')"))
                    .isInstanceOf(SQLDataException.class);
        }

        List<Call> calls = target.calls("INSERT").traffic().calls();
        assertThat(calls).extracting(Call::status).containsExactly(200, 200, 200, 500);
        assertThat(calls.get(0).body())
                .isEqualTo(calls.get(2).body())
                .isNotEqualTo(calls.get(1).body());
    }
}
