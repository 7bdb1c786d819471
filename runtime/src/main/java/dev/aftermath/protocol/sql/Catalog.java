package dev.aftermath.protocol.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A database's tables, and what a write to each table or a call of each function can reach. */
public final class Catalog {

    /**
     * A table that holds rows.
     *
     * @param sql its name as a query needs it
     * @param resource its name as users know it, which for a partition is its parent's
     * @param readable whether our session sees all its rows, and their changes only at a commit
     */
    public record Table(String sql, String resource, List<String> key, boolean readable) {}

    private final String version;
    private final Map<String, List<Table>> tables = new HashMap<>();
    private final Map<String, Set<String>> links = new HashMap<>();

    /** {@code version} changes when the database's objects do. */
    public Catalog(String version) {
        this.version = version;
    }

    public void add(Table table) {
        tables.computeIfAbsent(Reach.simple(table.sql()), none -> new ArrayList<>())
                .add(table);
    }

    /** Says that a write to this object, or a call of it, can reach whatever the text names. */
    public void link(String object, String text) {
        links.computeIfAbsent(Reach.simple(object), none -> new HashSet<>())
                .addAll(text.equals(Reach.ANYTHING) ? List.of(text) : Reach.words(text));
    }

    public String version() {
        return version;
    }

    /** Every table that these names lead to. A function that runs dynamic SQL leads to all. */
    public List<Table> reachedFrom(Set<String> names) {
        Set<String> reached = new HashSet<>(names);
        Deque<String> open = new ArrayDeque<>(names);
        while (!open.isEmpty()) {
            links.getOrDefault(open.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::add);
        }
        boolean all = reached.contains(Reach.ANYTHING) || reached.contains("execute");
        return (all ? tables.keySet() : reached)
                .stream()
                        .flatMap(name -> tables.getOrDefault(name, List.of()).stream())
                        .sorted(Comparator.comparing(Table::sql))
                        .toList();
    }
}
