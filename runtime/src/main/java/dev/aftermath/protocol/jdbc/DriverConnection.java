package dev.aftermath.protocol.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.XAConnection;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A connection as the driver made it.
 *
 * @param xa null where the datasource takes no part in XA
 */
record DriverConnection(
        XAConnection pooled, Connection sql, @Nullable XAResource xa) {
    private static final Logger LOG = Logger.getLogger(DriverConnection.class);
    private static final int PATIENCE_SECONDS = 5;

    static DriverConnection of(XAConnection pooled) throws SQLException {
        return new DriverConnection(pooled, pooled.getConnection(), pooled.getXAResource());
    }

    boolean isValid() throws SQLException {
        return sql.isValid(PATIENCE_SECONDS);
    }

    /** Rolls back the open transaction, if there is one. {@code branch} is its id in XA. */
    void rollBack(@Nullable Xid branch) {
        if (branch != null && xa != null) {
            quietly(() -> xa.end(branch, XAResource.TMFAIL));
            quietly(() -> xa.rollback(branch));
            return;
        }
        quietly(() -> {
            if (sql.getAutoCommit()) {
                // A BEGIN may have opened one.
                try (java.sql.Statement statement = sql.createStatement()) {
                    statement.execute("ROLLBACK");
                }
            } else {
                sql.rollback();
            }
        });
    }

    void restore(Settings settings) {
        quietly(() -> settings.applyTo(sql));
    }

    void discard() {
        quietly(pooled::close);
    }

    /** What the pool sets when it opens a connection, and the application may change. */
    record Settings(boolean autoCommit, int isolation, boolean readOnly) {
        static Settings of(Connection connection) throws SQLException {
            return new Settings(
                    connection.getAutoCommit(), connection.getTransactionIsolation(), connection.isReadOnly());
        }

        void applyTo(Connection connection) throws SQLException {
            connection.setAutoCommit(autoCommit);
            connection.setTransactionIsolation(isolation);
            connection.setReadOnly(readOnly);
        }
    }

    private interface Step {
        void run() throws SQLException, XAException;
    }

    private static void quietly(Step step) {
        try {
            step.run();
        } catch (SQLException | XAException nothingToDo) {
            LOG.debug("A connection had no transaction to end, or was gone", nothingToDo);
        }
    }
}
