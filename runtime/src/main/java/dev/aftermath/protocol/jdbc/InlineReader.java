package dev.aftermath.protocol.jdbc;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.history.CallRecord;
import dev.aftermath.protocol.sql.Catalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads on the application's own connection, where a second one would wait for its locks or find another database. A table
 * is read before the transaction first writes to it, and again just before the commit. The difference counts only once
 * the commit has succeeded.
 */
final class InlineReader implements RowObserver {
    // A commit may wait for a lock that the next one would release, so none keeps the others out for longer than this.
    private static final long TURN_MILLIS = 200;

    private interface Work<T> {
        T run() throws SQLException;
    }

    private final WatchedTables tables;
    private final boolean oneWriter;
    private final Set<Session> writers = new HashSet<>();
    private final ReentrantLock turn = new ReentrantLock(true);

    InlineReader(Database database) {
        tables = new WatchedTables(database.dialect(), 0);
        oneWriter = database.dialect() == Dialect.SQLITE;
    }

    @Override
    public @Nullable Object around(Session session, Query query, CallRecord call, Execution execution)
            throws SQLException {
        Set<String> scope = call.head().commit().scope();
        boolean myTurn = !scope.isEmpty() && takeTurn();
        try {
            List<SQLException> failures = new ArrayList<>();
            Connection connection = session.driver.sql();
            if (!query.reach.isEmpty()) {
                attempt(() -> watch(session, query, call), failures);
            }
            Object result;
            if (scope.isEmpty()) {
                result = execution.run();
            } else if (query.verb.equals("COMMIT") && query.reach.isEmpty() && session.driver.xa() == null) {
                // The transaction still holds its locks, so no other writer's rows can mix in.
                var rows = attempt(() -> tables.read(connection, scope), failures);
                result = execution.run();
                if (rows.isPresent() && !tables.report(call, rows.get())) {
                    report(call, connection, failures);
                    if (!connection.getAutoCommit()) {
                        // That reading has opened the next transaction.
                        connection.rollback();
                    }
                }
            } else {
                try {
                    result = execution.run();
                } finally {
                    // A batch that fails may have committed a part.
                    report(call, connection, failures);
                }
            }
            failures.forEach(failure -> call.history().append(EffectSource.unreadable(call, failure)));
            return result;
        } finally {
            if (myTurn) {
                turn.unlock();
            }
        }
    }

    private void report(CallRecord call, Connection connection, List<SQLException> failures) {
        try {
            tables.report(call, connection, call.head().commit().scope());
        } catch (SQLException failure) {
            failures.add(failure);
        }
    }

    private boolean takeTurn() {
        try {
            return turn.tryLock(TURN_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private boolean watch(Session session, Query query, CallRecord call) throws SQLException {
        Connection connection = session.driver.sql();
        synchronized (this) {
            writers.add(session);
        }
        if (oneWriter && call.head().commit().pending()) {
            takeWriteLock(connection, query.reach);
        }
        tables.watch(connection, call, query.reach);
        return true;
    }

    /**
     * SQLite makes a transaction that has read fail at once where another is writing, and one that has not wait. So the lock
     * that the statement will need is taken before the read, by a write that changes nothing.
     */
    private void takeWriteLock(Connection connection, Set<String> reach) throws SQLException {
        for (Catalog.Table table :
                tables.reachedFrom(connection, reach).stream().limit(1).toList()) {
            try (java.sql.Statement statement = connection.createStatement()) {
                statement.executeUpdate("delete from " + table.sql() + " where 0");
            }
        }
    }

    /** A reading that fails must not fail the application's call. */
    private static <T> Optional<T> attempt(Work<T> reading, List<SQLException> failures) {
        try {
            return Optional.of(reading.run());
        } catch (SQLException failure) {
            failures.add(failure);
            return Optional.empty();
        }
    }

    @Override
    public synchronized void transactionEnded(Session session) {
        if (writers.remove(session) && writers.isEmpty()) {
            tables.forget();
        }
    }
}
