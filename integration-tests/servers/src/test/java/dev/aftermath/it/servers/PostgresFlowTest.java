package dev.aftermath.it.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Call;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Cursor;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.SqlConnection;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Inject;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;

/** The less usual parts of PostgreSQL's message flow, with the real server as the judge. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class PostgresFlowTest {
    private static final String JDBC = "datasource:<default>:jdbc";
    private static final String REACTIVE = "datasource:events:reactive";

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    AgroalDataSource pool;

    @Inject
    @ReactiveDataSource("events")
    Pool reactive;

    @BeforeEach
    void emptyTable() throws SQLException {
        Sql.run(pool, "create table if not exists lines(n int); truncate lines");
    }

    private List<String> changes(String target) {
        return effects.of(target).stream()
                .map(effect -> effect.kind() + " " + effect.after().path("n").asText())
                .toList();
    }

    private static <T> T await(Uni<T> result) {
        return result.await().atMost(Drill.PATIENCE);
    }

    /** A client that sends Flush, which neither driver does. It speaks on a socket that the JDBC driver has logged in. */
    private final class FlushingClient implements AutoCloseable {
        private final Connection session;
        private final Socket socket;

        FlushingClient() throws Exception {
            try (Connection pooled = pool.getConnection()) {
                session = new Driver().connect(pooled.getMetaData().getURL(), new Properties());
            }
            Field stream = QueryExecutorBase.class.getDeclaredField("pgStream");
            stream.setAccessible(true);
            socket = ((PGStream) stream.get(session.unwrap(BaseConnection.class).getQueryExecutor())).getSocket();
            socket.setSoTimeout((int) Drill.PATIENCE.toMillis());
        }

        FlushingClient send(char type, String body) throws IOException {
            socket.getOutputStream()
                    .write(ByteBuffer.allocate(5 + body.length())
                            .put((byte) type)
                            .putInt(4 + body.length())
                            .put(body.getBytes(UTF_8))
                            .array());
            return this;
        }

        FlushingClient flush(String sql) throws IOException {
            return send('P', "\0" + sql + "\0\0\0")
                    .send('B', "\0".repeat(8))
                    .send('E', "\0".repeat(5))
                    .send('H', "");
        }

        /** The types of the messages up to one of this type, with the session's status after a {@code Z}. */
        String readUpTo(char last) throws IOException {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            StringBuilder types = new StringBuilder();
            for (int type = 0; type != last; ) {
                type = in.readByte();
                byte[] body = in.readNBytes(in.readInt() - 4);
                types.append((char) type).append(type == 'Z' ? new String(body, UTF_8) : "");
            }
            return types.toString();
        }

        @Override
        public void close() throws SQLException {
            session.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"false, select 1, ZI", "true, select 1, ZI", "false, begin, ZE", "true, begin, ZE"})
    void anErrorComesAtTheFlushAndAllUpToTheSyncIsDiscarded(boolean madeUp, String opening, String ready)
            throws Exception {
        if (madeUp) {
            faults.target(JDBC).calls("UPDATE").forFirst(2).failsWith("40001");
        }
        String failing = madeUp ? "update lines set n = 2" : "update lines set missing = 2";
        try (FlushingClient client = new FlushingClient()) {
            client.flush(opening).readUpTo('C');
            assertThat(client.flush("insert into lines values (1)").readUpTo('C'))
                    .isEqualTo("12C");
            assertThat(client.flush(failing).readUpTo('E')).isEqualTo("E");
            assertThat(client.flush("insert into lines values (3)")
                            .flush(failing)
                            .send('S', "")
                            .readUpTo('Z'))
                    .isEqualTo(ready);
            client.send('Q', "rollback\0").readUpTo('Z');
            assertThat(client.flush("insert into lines values (4)")
                            .send('S', "")
                            .readUpTo('Z'))
                    .isEqualTo("12CZI");
        }
        assertThat(Sql.run(pool, "select sum(n) from lines")).isEqualTo(4);
        assertThat(changes(JDBC)).containsExactly("CREATE 4");
    }

    @Test
    void aReplyToAFlushIsLostWithoutWaitingForTheSync() throws Exception {
        faults.target(JDBC).calls("INSERT").losesReply();
        try (FlushingClient client = new FlushingClient()) {
            assertThatThrownBy(
                            () -> client.flush("insert into lines values (1)").readUpTo('C'))
                    .isInstanceOf(EOFException.class);
        }
        assertThat(changes(JDBC)).isEmpty();
    }

    @Test
    void aFetchFromAJdbcCursorFailsAndAbortsItsTransaction() throws SQLException {
        faults.target(DataSource.class).calls("SELECT").after(1).forFirst(1).failsWith("57014");
        try (Connection connection = pool.getConnection();
                PreparedStatement select = connection.prepareStatement("select generate_series(1, 9)")) {
            connection.setAutoCommit(false);
            select.setFetchSize(1);
            ResultSet rows = select.executeQuery();
            assertThat(rows.next()).isTrue();
            assertThatThrownBy(rows::next).hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThatThrownBy(() -> Sql.run(connection, "select 1")).hasFieldOrPropertyWithValue("SQLState", "25P02");
            connection.rollback();
        }
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2, 3})
    void anInsertThatIsReadThroughACursorHasAllItsEffects(int fetches) throws SQLException {
        SqlConnection connection = await(reactive.getConnection());
        var transaction = await(connection.begin());
        Cursor cursor = await(connection.prepare("insert into lines select generate_series(1, 4) returning n"))
                .cursor();
        IntStream.range(0, fetches).forEach(fetch -> await(cursor.read(2)));
        await(transaction.commit());
        await(connection.close());

        assertThat(Sql.run(pool, "select count(*) from lines")).isEqualTo(4);
        assertThat(changes(REACTIVE)).containsExactly("CREATE 1", "CREATE 2", "CREATE 3", "CREATE 4");
    }

    @Test
    void oneOfSeveralPipelinedStatementsFailsAlone() throws SQLException {
        SqlConnection connection = await(reactive.getConnection());
        var insert = await(connection.prepare("insert into lines values ($1)"));
        faults.target(REACTIVE).calls("INSERT").after(1).forFirst(1).failsWith("40001");
        List<CompletableFuture<String>> sent = Stream.of(1, 2, 4)
                .map(n -> insert.query()
                        .execute(Tuple.of(n))
                        .map(rows -> "ok")
                        .onFailure()
                        .recoverWithItem(Throwable::getMessage)
                        .subscribeAsCompletionStage())
                .toList();

        assertThat(sent)
                .extracting(CompletableFuture::join)
                .containsExactly("ok", "ERROR: Aftermath failed this INSERT with 40001 (40001)", "ok");
        await(connection.close());
        assertThat(Sql.run(pool, "select sum(n) from lines")).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"1, true", "2, false"})
    void aCopyRepeatsAnotherOnlyWithTheSameRows(String second, boolean same) throws Exception {
        try (Connection connection = pool.getConnection()) {
            for (String row : List.of("1", second)) {
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy lines from stdin", new StringReader(row + "\n"));
            }
        }
        assertThat(effects.of(JDBC).stream().map(Effect::identity).distinct()).hasSize(same ? 1 : 2);
        assertThat(faults.target(JDBC).calls("COPY").traffic().calls().stream()
                        .map(Call::body)
                        .distinct())
                .hasSize(same ? 1 : 2);
    }

    @Test
    void writesInAWithListAndACopyOnTheServerAreEffects() throws SQLException {
        Sql.run(
                pool,
                "with a as (insert into lines values (1), (2) returning n) insert into lines select n + 2 from a where n = 1");
        Sql.run(pool, "with a as (update lines set n = n + 10 returning n) select n from a");
        Sql.run(pool, "with a as (delete from lines where n = 0 returning n) select count(*) from a");
        Sql.run(pool, "copy lines to program 'cat > /dev/null'");
        Sql.run(pool, "copy lines from program 'seq 5 6'");
        assertThat(changes(JDBC))
                .containsExactlyInAnyOrder(
                        "CREATE 1",
                        "CREATE 2",
                        "CREATE 3",
                        "UPDATE 11",
                        "UPDATE 12",
                        "UPDATE 13",
                        "CREATE 5",
                        "CREATE 6");
    }

    @Test
    void aFailedCommitTellsTheDriverOfTheSettingsThatItUndid() throws SQLException {
        faults.target(JDBC).calls("COMMIT").forFirst(1).failsWith("40001");
        try (Connection connection = pool.getConnection()) {
            PGConnection driver = connection.unwrap(PGConnection.class);
            String before = driver.getParameterStatus("application_name");
            connection.setAutoCommit(false);
            Sql.run(connection, "set application_name = 'undone'");
            assertThatThrownBy(connection::commit).hasFieldOrPropertyWithValue("SQLState", "40001");
            assertThat(driver.getParameterStatus("application_name")).isEqualTo(before);
        }
    }
}
