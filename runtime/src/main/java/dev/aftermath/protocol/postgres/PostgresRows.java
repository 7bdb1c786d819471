package dev.aftermath.protocol.postgres;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
            + " select (txid_snapshot_xmin(txid_current_snapshot()) % 4294967296)::text, " + Catalog.VERSION;

    /** One version of a row. {@code place} is its {@code ctid}. */
    private record Version(Catalog.Table table, String place, JsonNode row) {

        RecordId id() {
            RecordId id = RecordId.of(row, table.key());
            return table.key().isEmpty() ? id.withKey(table.sql() + place) : id;
        }

        List<String> record() {
            return List.of(table.resource(), id().key());
        }
    }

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
                catalog = new Catalog(later, now.get(1));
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
        List<Version> made = versions(later, tables, "age(xmin)" + recent);
        // Where several transactions had locked a row, its xmax is the number of their group.
        List<Version> ended = versions(
                earlier, tables, "xmax <> '0' and (age(xmax)" + recent + " or mxid_age(xmax) between 0 and 1000)");
        Optional<Version> beyond = Stream.of(made, ended)
                .filter(found -> found.size() > MAX_RECORDS)
                .map(found -> found.get(MAX_RECORDS))
                .findFirst();
        if (beyond.isPresent()) {
            call.history()
                    .append(EffectSource.tooMany(call, beyond.get().table().resource()));
        } else {
            report(call, unknownTo(later, ended), unknownTo(earlier, made));
        }
    }

    private static List<Version> versions(SqlSession session, List<Catalog.Table> tables, String condition)
            throws Exception {
        if (tables.isEmpty()) {
            return List.of();
        }
        String sql = IntStream.range(0, tables.size())
                .mapToObj(i -> "select '" + i + "'::text, ctid::text, to_jsonb(r.*)::text from only "
                        + tables.get(i).sql() + " r where " + condition)
                .collect(joining(" union all ", "", " limit " + (MAX_RECORDS + 1)));
        return session.query(sql).stream()
                .map(row -> new Version(tables.get(Integer.parseInt(row.get(0))), row.get(1), Json.read(row.get(2))))
                .toList();
    }

    /** Leaves out the versions that the other snapshot has too: those that were only locked, or were there already. */
    private static List<Version> unknownTo(SqlSession session, List<Version> versions) throws Exception {
        if (versions.isEmpty()) {
            return versions;
        }
        Map<Catalog.Table, String> places =
                versions.stream().collect(groupingBy(Version::table, mapping(Version::place, joining("\",\""))));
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

    private static void report(CallRecord call, List<Version> ended, List<Version> made) {
        Map<List<String>, Version> old = new LinkedHashMap<>();
        ended.forEach(version -> old.put(version.record(), version));
        List<RecordChange> written = new ArrayList<>();
        for (Version version : made) {
            Version before = old.remove(version.record());
            if (before == null && version.table().key().isEmpty()) {
                before = mostAlike(version, old.values());
                old.values().remove(before);
            }
            written.add(change(
                    call,
                    before == null ? version : before,
                    before == null ? MissingNode.getInstance() : before.row(),
                    version.row()));
        }
        old.values()
                .forEach(version ->
                        call.history().append(change(call, version, version.row(), MissingNode.getInstance())));
        written.forEach(call.history()::append);
    }

    /** With no key, an update is a row that went and one that came in the same commit. */
    private static @Nullable Version mostAlike(Version made, Collection<Version> ended) {
        return ended.stream()
                .filter(old -> old.table().equals(made.table()))
                .limit(100)
                .max(Comparator.comparing(old -> old.row()
                        .propertyStream()
                        .filter(field -> field.getValue().equals(made.row().get(field.getKey())))
                        .count()))
                .orElse(null);
    }

    private static RecordChange change(CallRecord call, Version named, JsonNode before, JsonNode after) {
        Origin origin = named.table().key().isEmpty()
                ? Origin.of(call.target(), named.table().resource(), Origin.Trait.KEYLESS)
                : Origin.of(call.target(), named.table().resource());
        return RecordChange.between(origin, named.id(), call, before, after);
    }

    @Override
    public void close() {
        earlier.close();
        later.close();
    }
}
