package dev.aftermath.protocol.sql;

import dev.aftermath.history.Commit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows a session's transaction by what the client sends, to tell before each call whether it commits, and where. */
public final class TransactionScope {

    private final Set<String> prepared;
    private final Set<String> reach = new HashSet<>();
    private boolean inBlock;

    /** {@code prepared} is what the target's prepared transactions reach, since any session may commit one. */
    public TransactionScope(Set<String> prepared) {
        this.prepared = prepared;
    }

    public TransactionScope copy() {
        TransactionScope copy = new TransactionScope(prepared);
        copy.reach.addAll(reach);
        copy.inBlock = inBlock;
        return copy;
    }

    /** What the open transaction has reached so far. */
    public Set<String> reach() {
        return Set.copyOf(reach);
    }

    /** Whether a {@code BEGIN} opened the transaction. */
    public boolean inBlock() {
        return inBlock;
    }

    /** Takes the statements of the next call. With {@code staysOpen}, they don't commit even outside a block. */
    public Commit next(List<Statement> run, boolean staysOpen) {
        Set<String> committed = new HashSet<>();
        for (Statement statement : run) {
            switch (statement.verb()) {
                case "BEGIN" -> inBlock = true;
                case "COMMIT" -> end(committed);
                case "ROLLBACK" -> end(new HashSet<>());
                case "PREPARE TRANSACTION" -> end(prepared);
                case "COMMIT PREPARED" -> committed.addAll(prepared);
                default -> reach.addAll(statement.reach());
            }
        }
        if (!inBlock && !staysOpen) {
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
    public void settled(boolean open) {
        inBlock = open;
        if (!open) {
            reach.clear();
        }
    }
}
