package dev.aftermath.protocol.postgres;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Json;
import dev.aftermath.protocol.sql.Catalog;
import dev.aftermath.protocol.sql.Reach;
import dev.aftermath.protocol.sql.RowVersion;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that a commit changed by comparing two snapshots, each held by a session of its own. The server keeps every
 * version of a row with the transactions that made and ended it, so only changed rows are ever fetched.
 */
final class PostgresRows implements EffectSource {

    private static final String SETTINGS = "set lock_timeout = '5s'; set statement_timeout = '30s'; set jit = off;"
            + " set idle_in_transaction_session_timeout = 0; set timezone = 'UTC'";
    // Transactions below the snapshot's xmin had all ended when it was taken. A row's xmin has the lower 32 bits of
    // theirs.
    private static final String SNAPSHOT = "begin isolation level repeatable read read only;"
            + " select (txid_snapshot_xmin(txid_current_snapshot()) % 4294967296)::text, " + PostgresCatalog.VERSION;

    private final Set<String> scope = new HashSet<>();
    private SqlSession earlier;
    private SqlSession later;
    private @Nullable Catalog catalog;
    // The oldest transaction that the earlier snapshot may not see, while there is such a snapshot.
    private @Nullable String horizon;

    PostgresRows(Callable<SqlSession> connector) throws Exception {
        earlier = connector.call();
        try {
            later = connector.call();
        } catch (Exception refused) {
            earlier.close();
            throw refused;
        }
        earlier.query(SETTINGS);
        later.query(SETTINGS);
    }

    /** A definition gets no snapshot, since {@code CREATE INDEX CONCURRENTLY} would wait for its end. */
    @Override
    public void watch(CallRecord call) throws Exception {
        scope.addAll(call.head().commit().scope());
        if (horizon == null && !scope.equals(Set.of(Reach.DEFINITIONS))) {
            horizon = earlier.query(SNAPSHOT).get(0).get(0);
        }
    }

    @Override
    public void read(CallRecord call, boolean last) throws Exception {
        if (scope.contains(Reach.DEFINITIONS)) {
            catalog = null;
        }
        if (horizon != null) {
            List<String> now = later.query(SNAPSHOT).get(0);
            if (catalog == null || !catalog.version().equals(now.get(1))) {
                catalog = PostgresCatalog.read(later, now.get(1));
            }
            compare(call, catalog.reachedFrom(scope), horizon);
            earlier.query("commit");
            SqlSession free = earlier;
            earlier = later;
            later = free;
            horizon = last ? null : now.get(0);
            if (last) {
                earlier.query("commit");
            }
        }
        if (last) {
            scope.clear();
        }
    }

    private void compare(CallRecord call, List<Catalog.Table> reached, String oldest) throws Exception {
        reached.stream()
                .filter(table -> !table.readable())
                .forEach(table -> call.history()
                        .append(Unseen.by(
                                call,
                                table.resource(),
                                "row security or a missing privilege hides rows of " + table.resource()
                                        + " from a new session")));
        List<Catalog.Table> tables =
                reached.stream().filter(Catalog.Table::readable).toList();
        String recent = " <= age('" + oldest + "'::xid)";
        List<RowVersion> made = versions(later, tables, "age(xmin)" + recent);
        // Where several transactions had locked a row, its xmax is the number of their group.
        List<RowVersion> ended = versions(
                earlier, tables, "xmax <> '0' and (age(xmax)" + recent + " or mxid_age(xmax) between 0 and 1000)");
        Optional<RowVersion> beyond = Stream.of(made, ended)
                .filter(found -> found.size() > MAX_RECORDS)
                .map(found -> found.get(MAX_RECORDS))
                .findFirst();
        if (beyond.isPresent()) {
            call.history()
                    .append(EffectSource.tooMany(call, beyond.get().table().resource()));
        } else {
            RowVersion.report(call, unknownTo(later, ended), unknownTo(earlier, made));
        }
    }

    private static List<RowVersion> versions(SqlSession session, List<Catalog.Table> tables, String condition)
            throws Exception {
        if (tables.isEmpty()) {
            return List.of();
        }
        String sql = IntStream.range(0, tables.size())
                .mapToObj(i -> "select '" + i + "'::text, ctid::text, to_jsonb(r.*)::text from only "
                        + tables.get(i).sql() + " r where " + condition)
                .collect(joining(" union all ", "", " limit " + (MAX_RECORDS + 1)));
        return session.query(sql).stream()
                .map(row -> new RowVersion(tables.get(Integer.parseInt(row.get(0))), row.get(1), Json.read(row.get(2))))
                .toList();
    }

    /** Leaves out the versions that the other snapshot has too: those that were only locked, or were there already. */
    private static List<RowVersion> unknownTo(SqlSession session, List<RowVersion> versions) throws Exception {
        if (versions.isEmpty()) {
            return versions;
        }
        Map<Catalog.Table, String> places =
                versions.stream().collect(groupingBy(RowVersion::table, mapping(RowVersion::place, joining("\",\""))));
        List<Catalog.Table> tables = List.copyOf(places.keySet());
        Set<List<String>> known = new HashSet<>(session.query(IntStream.range(0, tables.size())
                .mapToObj(i -> "select '" + i + "'::text, ctid::text from only "
                        + tables.get(i).sql() + " where ctid = any('{\"" + places.get(tables.get(i)) + "\"}'::tid[])")
                .collect(joining(" union all "))));
        return versions.stream()
                .filter(version ->
                        !known.contains(List.of(Integer.toString(tables.indexOf(version.table())), version.place())))
                .toList();
    }

    /** A lock on a row names no database, so the session that waits tells which it is in. */
    @Override
    public Optional<Boolean> hasLockWaiter() throws Exception {
        return Optional.of(!later.query("select '' from pg_locks join pg_stat_activity using (pid)"
                        + " where not granted and datname = current_database()")
                .isEmpty());
    }

    @Override
    public void close() {
        earlier.close();
        later.close();
    }
}
