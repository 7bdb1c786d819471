package dev.aftermath.protocol.postgres;

import dev.aftermath.history.CallRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The writes of a session's open transaction. They become changes in the history when the server says that it committed. */
final class Transaction {
    private record Savepoint(String name, int writes) {}

    private final Map<String, List<Portal>> prepared;
    private final List<Portal> writes = new ArrayList<>();
    private final Deque<Savepoint> savepoints = new ArrayDeque<>();

    Transaction(Map<String, List<Portal>> prepared) {
        this.prepared = prepared;
    }

    /** Takes the tag of a {@code CommandComplete}. That of a {@code COMMIT} is {@code ROLLBACK} where the transaction had failed. */
    void completed(CallRecord call, Portal portal, String tag) {
        String subject = portal.command().subject();
        switch (tag) {
            case "COMMIT" -> commit(call);
            case "ROLLBACK" -> {
                if (portal.command().verb().equals(Command.ROLLBACK_TO)) {
                    unwindTo(subject);
                    int kept = savepoints.isEmpty() ? 0 : savepoints.element().writes();
                    writes.subList(kept, writes.size()).clear();
                } else {
                    clear();
                }
            }
            case "SAVEPOINT" -> savepoints.push(new Savepoint(subject, writes.size()));
            case "RELEASE" -> {
                unwindTo(subject);
                savepoints.poll();
            }
            case "PREPARE TRANSACTION" -> {
                prepared.put(subject, List.copyOf(writes));
                clear();
            }
            case "COMMIT PREPARED" -> writes.addAll(Objects.requireNonNullElse(prepared.remove(subject), List.of()));
            case "ROLLBACK PREPARED" -> prepared.remove(subject);
            default -> {
                portal.completed(tag);
                ran(portal);
            }
        }
    }

    void suspended(Portal portal, long fetched) {
        portal.suspended(fetched);
        ran(portal);
    }

    private void ran(Portal portal) {
        if (portal.statement.mayWrite() && portal.begins()) {
            writes.add(portal);
        }
    }

    private void unwindTo(String name) {
        while (!savepoints.isEmpty() && !savepoints.element().name().equals(name)) {
            savepoints.pop();
        }
    }

    /** The session is outside a transaction block again, so what ran without one has committed, unless the call failed. */
    void idle(CallRecord call, boolean failed) {
        if (failed) {
            clear();
        } else {
            commit(call);
        }
    }

    private void commit(CallRecord call) {
        writes.forEach(write -> write.commit(call));
        clear();
    }

    private void clear() {
        writes.clear();
        savepoints.clear();
    }
}
