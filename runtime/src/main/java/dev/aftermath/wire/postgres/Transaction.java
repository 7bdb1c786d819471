package dev.aftermath.wire.postgres;

import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The writes of a session's open transaction. They become changes in the history when the server says that it committed. */
final class Transaction {
    record Write(Effect.Kind kind, Statement statement, long rows) {}

    private record Savepoint(String name, int writes) {}

    private static final Pattern ROWS = Pattern.compile("(INSERT|UPDATE|DELETE|MERGE|COPY)(?: \\d+)? ([1-9]\\d{0,17})");

    private final Map<String, List<Write>> prepared;
    private final List<Write> writes = new ArrayList<>();
    private final Deque<Savepoint> savepoints = new ArrayDeque<>();

    Transaction(Map<String, List<Write>> prepared) {
        this.prepared = prepared;
    }

    /** Takes the tag of a {@code CommandComplete}. That of a {@code COMMIT} is {@code ROLLBACK} where the transaction had failed. */
    void completed(CallRecord call, Statement statement, String tag) {
        switch (tag) {
            case "COMMIT" -> commit(call);
            case "ROLLBACK" -> {
                if (statement.command().equals(Statement.ROLLBACK_TO)) {
                    unwindTo(statement.subject());
                    writes.subList(
                                    savepoints.isEmpty()
                                            ? 0
                                            : savepoints.element().writes(),
                                    writes.size())
                            .clear();
                } else {
                    clear();
                }
            }
            case "SAVEPOINT" -> savepoints.push(new Savepoint(statement.subject(), writes.size()));
            case "RELEASE" -> {
                unwindTo(statement.subject());
                savepoints.poll();
            }
            case "PREPARE TRANSACTION" -> {
                prepared.put(statement.subject(), List.copyOf(writes));
                clear();
            }
            case "COMMIT PREPARED" ->
                writes.addAll(Objects.requireNonNullElse(prepared.remove(statement.subject()), List.of()));
            case "ROLLBACK PREPARED" -> prepared.remove(statement.subject());
            default -> wrote(statement, ROWS.matcher(tag));
        }
    }

    private void wrote(Statement statement, Matcher tag) {
        if (tag.matches()) {
            Effect.Kind kind = switch (tag.group(1)) {
                case "INSERT", "COPY" -> statement.upserts() ? Effect.Kind.UPDATE : Effect.Kind.CREATE;
                case "DELETE" -> Effect.Kind.CANCEL;
                default -> Effect.Kind.UPDATE;
            };
            writes.add(new Write(kind, statement, Long.parseLong(tag.group(2))));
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
        for (Write write : writes) {
            Statement statement = write.statement();
            call.history()
                    .append(new Change(
                            call,
                            write.kind(),
                            statement.subject(),
                            statement.withoutStrings(),
                            statement.digest(),
                            write.rows()));
        }
        clear();
    }

    private void clear() {
        writes.clear();
        savepoints.clear();
    }
}
