package dev.aftermath.protocol.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.wire.WallTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WatchedTablesTest {
    private static final Set<String> ITEMS = Set.of("items");

    @Test
    void aReadingThatWasOvertakenUndoesNothing() throws SQLException {
        History history = History.whole(new WallTime());
        CallRecord call = history.begin(
                "database",
                new RequestHead("INSERT", "items", "INSERT", true, Headers.NONE, 0, false, Commit.of(ITEMS)));
        WatchedTables tables = new WatchedTables(Dialect.H2, 0);
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = connection.createStatement()) {
            sql.execute("create table items(id int primary key)");
            tables.watch(connection, call, ITEMS);
            sql.execute("insert into items values (1)");
            WatchedTables.Reading early = tables.read(connection, ITEMS);
            sql.execute("insert into items values (2)");
            tables.report(call, connection, ITEMS);

            assertThat(tables.report(call, early)).isFalse();
        }
        assertThat(history.events(RecordChange.class))
                .extracting(change -> change.kind() + " " + change.after())
                .hasSize(2)
                .allMatch(change -> change.startsWith("CREATE"));
    }
}
