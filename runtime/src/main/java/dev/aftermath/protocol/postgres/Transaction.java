package dev.aftermath.protocol.postgres;

import dev.aftermath.history.Commit;
import dev.aftermath.protocol.sql.TransactionScope;
import java.util.List;
import java.util.Set;

/** A session's transaction, as its portals move it. */
final class Transaction {
    private final TransactionScope scope;

    Transaction(Set<String> prepared) {
        scope = new TransactionScope(prepared);
    }

    /** Takes the portals of the next call. Outside a block, those that are only flushed commit at the next {@code Sync}. */
    Commit next(List<Portal> run, boolean flushes) {
        return scope.next(run.stream().map(portal -> portal.statement).toList(), flushes);
    }

    void settled(boolean open) {
        scope.settled(open);
    }
}
