package dev.aftermath.protocol.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.CallRecord;
import dev.aftermath.protocol.sql.Catalog;
import dev.aftermath.protocol.sql.Reach;
import dev.aftermath.protocol.sql.RowVersion;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The committed rows of the tables that are being written. Plain JDBC can find a change only by reading a table whole, twice. */
final class WatchedTables {
    /** The rows of some tables, and how many reports there had been when their reading began. */
    record Reading(List<TableRows> tables, long reportsBefore) {}

    private final Dialect dialect;
    private final int timeoutSeconds;
    private final Map<Catalog.Table, TableRows> committed = new ConcurrentHashMap<>();
    private final Set<String> namesLookedUp = ConcurrentHashMap.newKeySet();

    private final AtomicLong reports = new AtomicLong();
    private volatile @Nullable Catalog catalog;

    /** A time-out of 0 leaves the connection's as it is. */
    WatchedTables(Dialect dialect, int timeoutSeconds) {
        this.dialect = dialect;
        this.timeoutSeconds = timeoutSeconds;
    }

    List<Catalog.Table> reachedFrom(Connection connection, Set<String> scope) throws SQLException {
        Set<String> names = new HashSet<>(scope);
        names.remove(Reach.DEFINITIONS);
        if (names.isEmpty()) {
            return List.of();
        }
        Catalog known = catalog;
        // A new name may be that of a table which was made on a connection that isn't the pool's.
        boolean newName = namesLookedUp.addAll(names);
        if (known == null || (newName && !known.version().equals(JdbcCatalog.version(connection, dialect)))) {
            known = JdbcCatalog.read(connection, dialect);
            catalog = known;
        }
        return known.reachedFrom(dialect.links == null ? Set.of(Reach.ANYTHING) : names);
    }

    /** Notes how the tables in this scope stand, unless they are being watched already. */
    void watch(Connection connection, CallRecord call, Set<String> scope) throws SQLException {
        for (Catalog.Table table : reachedFrom(connection, scope)) {
            if (!table.readable() && call.operation().startsWith("COMMIT")) {
                call.history()
                        .append(Unseen.by(
                                call,
                                table.resource(),
                                table.resource() + " has no transactions, so its rows changed before the commit"));
            }
            if (!committed.containsKey(table)) {
                committed.putIfAbsent(table, TableRows.read(connection, table, timeoutSeconds));
            }
        }
        if (scope.contains(Reach.DEFINITIONS)) {
            catalog = null;
        }
    }

    /** The watched tables in this scope, as the connection sees them now. */
    Reading read(Connection connection, Set<String> scope) throws SQLException {
        long reportsBefore = reports.get();
        if (scope.contains(Reach.DEFINITIONS)) {
            catalog = null;
        }
        List<TableRows> read = new ArrayList<>();
        for (Catalog.Table table : reachedFrom(connection, scope)) {
            if (committed.containsKey(table)) {
                read.add(TableRows.read(connection, table, timeoutSeconds));
            }
        }
        return new Reading(read, reportsBefore);
    }

    /** Reads the scope, and appends its changes to the call's history. */
    void report(CallRecord call, Connection connection, Set<String> scope) throws SQLException {
        boolean reported = false;
        while (!reported) {
            reported = report(call, read(connection, scope));
        }
    }

    /**
     * Takes these rows as committed by the call, and appends their changes to its history.
     *
     * @return false where another report has overtaken the reading, which would then undo that one's changes
     */
    synchronized boolean report(CallRecord call, Reading reading) {
        if (!reports.compareAndSet(reading.reportsBefore(), reading.reportsBefore() + 1)) {
            return false;
        }
        for (TableRows after : reading.tables()) {
            TableRows before = requireNonNullElse(committed.put(after.table(), after), after);
            String resource = after.table().resource();
            if (before.isCut() || after.isCut()) {
                call.history()
                        .append(Unseen.by(call, resource, resource + " has more than " + TableRows.MAX_ROWS + " rows"));
                continue;
            }
            List<RowVersion> ended = before.without(after);
            List<RowVersion> made = after.without(before);
            if (Math.max(ended.size(), made.size()) > EffectSource.MAX_RECORDS) {
                call.history().append(EffectSource.tooMany(call, resource));
            } else {
                RowVersion.report(call, ended, made);
            }
        }
        return true;
    }

    void forget() {
        committed.clear();
    }
}
