package dev.aftermath.protocol.postgres;

import dev.aftermath.history.Commit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows a session's transaction by what the client sends, to tell before each call whether it commits, and where. */
final class Transaction {

    private final Set<String> prepared;
    private final Set<String> reach = new HashSet<>();
    private boolean inBlock;

    /** {@code prepared} is what the target's prepared transactions reach, since any session may commit one. */
    Transaction(Set<String> prepared) {
        this.prepared = prepared;
    }

    /** Takes the statements of the next call. Outside a block, those that are only flushed commit at the next {@code Sync}. */
    Commit next(List<Portal> run, boolean flushes) {
        Set<String> committed = new HashSet<>();
        for (Portal portal : run) {
            switch (portal.command().verb()) {
                case "BEGIN" -> inBlock = true;
                case "COMMIT" -> end(committed);
                case "ROLLBACK" -> end(new HashSet<>());
                case "PREPARE TRANSACTION" -> end(prepared);
                case "COMMIT PREPARED" -> committed.addAll(prepared);
                default -> reach.addAll(portal.statement.reach());
            }
        }
        if (!inBlock && !flushes) {
            end(committed);
        }
        boolean pending = inBlock || !reach.isEmpty();
        return committed.isEmpty() ? pending ? Commit.PENDING : Commit.NONE : new Commit(pending, committed);
    }

    private void end(Set<String> heir) {
        heir.addAll(reach);
        reach.clear();
        inBlock = false;
    }

    /** Takes the server's own word, when no further call is on its way. An error or {@code AND CHAIN} may have changed things. */
    void settled(boolean open) {
        inBlock = open;
        if (!open) {
            reach.clear();
        }
    }
}
