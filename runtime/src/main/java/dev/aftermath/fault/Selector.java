package dev.aftermath.fault;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which calls a fault is for. The first five parts match a call, and the counts then pick among the matches.
 *
 * @param operation as {@code CallFilter} reads it, or null for any
 * @param openConnectionsOnly whether it spares the connections that are opened after the fault is armed
 * @param fields top-level fields of a JSON body, with their values as text
 * @param through the last tick
 * @param after how many matches pass first
 * @param every picks one match in this many, the first included
 * @param first how many are picked at most
 */
public record Selector(
        @Nullable String operation,
        boolean writesOnly,
        boolean openConnectionsOnly,
        Map<String, String> fields,
        long through,
        int after,
        int every,
        int first) {

    public static final Selector ALL =
            new Selector(null, false, false, Map.of(), Long.MAX_VALUE, 0, 1, Integer.MAX_VALUE);

    public Selector {
        if (operation != null && operation.isBlank()) {
            throw new IllegalArgumentException("The operation is blank. Name one, such as 'POST /charges'.");
        }
        Require.atLeast(0, after, "after");
        Require.atLeast(1, every, "every");
        Require.atLeast(1, first, "forFirst");
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }

    public Selector operation(String operation) {
        return new Selector(operation, writesOnly, openConnectionsOnly, fields, through, after, every, first);
    }

    public Selector writes() {
        return new Selector(operation, true, openConnectionsOnly, fields, through, after, every, first);
    }

    public Selector onOpenConnections() {
        return new Selector(operation, writesOnly, true, fields, through, after, every, first);
    }

    public Selector field(String name, String value) {
        Map<String, String> more = new HashMap<>(fields);
        more.put(name, value);
        return new Selector(operation, writesOnly, openConnectionsOnly, more, through, after, every, first);
    }

    public Selector through(long tick) {
        return new Selector(operation, writesOnly, openConnectionsOnly, fields, tick, after, every, first);
    }

    public Selector after(int n) {
        return new Selector(operation, writesOnly, openConnectionsOnly, fields, through, n, every, first);
    }

    public Selector every(int n) {
        return new Selector(operation, writesOnly, openConnectionsOnly, fields, through, after, n, first);
    }

    public Selector first(int n) {
        return new Selector(operation, writesOnly, openConnectionsOnly, fields, through, after, every, n);
    }

    /** Whether it picks every call on the connections that it is for. */
    boolean picksWholeConnections() {
        return onOpenConnections().equals(ALL.onOpenConnections());
    }

    /** Whether the counts pick the match with this number, counting from 1. */
    boolean picks(long match) {
        long index = match - after - 1;
        return index >= 0 && index % every == 0 && (first == Integer.MAX_VALUE || index / every < first);
    }
}
