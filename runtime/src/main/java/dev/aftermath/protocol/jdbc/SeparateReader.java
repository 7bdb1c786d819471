package dev.aftermath.protocol.jdbc;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.StoreObserver;
import dev.aftermath.history.CallRecord;
import dev.aftermath.protocol.sql.Drivers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads before and after each commit on a connection of its own, as for any other store. */
final class SeparateReader implements RowObserver {
    private static final int PATIENCE_SECONDS = 30;

    private final StoreObserver observer;

    SeparateReader(Database database) {
        observer = new StoreObserver(() -> new Source(database));
    }

    @Override
    public @Nullable Object around(Session session, Query query, CallRecord call, Execution execution)
            throws SQLException {
        if (call.head().commit().scope().isEmpty()) {
            return execution.run();
        }
        await(observer.before(call));
        try {
            return execution.run();
        } finally {
            await(observer.after(call));
        }
    }

    /** A reading fails only where the observer has been closed meanwhile. */
    private static void await(CompletableFuture<Void> reading) {
        reading.exceptionally(closed -> null).join();
    }

    @Override
    public void close() {
        observer.close();
    }

    private static final class Source implements EffectSource {
        private final Connection connection;
        private final WatchedTables tables;
        private final Set<String> scope = new HashSet<>();

        Source(Database database) throws Exception {
            connection = database.connector().call();
            connection.setAutoCommit(true);
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            tables = new WatchedTables(database.dialect(), PATIENCE_SECONDS);
        }

        @Override
        public void watch(CallRecord call) throws SQLException {
            scope.addAll(call.head().commit().scope());
            tables.watch(connection, call, call.head().commit().scope());
        }

        @Override
        public void read(CallRecord call, boolean last) throws SQLException {
            tables.report(call, connection, scope);
            if (last) {
                scope.clear();
                tables.forget();
            }
        }

        @Override
        public void close() {
            Drivers.close(connection);
        }
    }
}
