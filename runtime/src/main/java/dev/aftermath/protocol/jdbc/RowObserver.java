package dev.aftermath.protocol.jdbc;

import dev.aftermath.history.CallRecord;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a database's rows around the calls that may change them. */
interface RowObserver {
    /** Runs the call. What it committed is in its history when this returns. */
    @Nullable
    Object around(Session session, Query query, CallRecord call, Execution execution) throws SQLException;

    default void transactionEnded(Session session) {}

    default void close() {}
}
