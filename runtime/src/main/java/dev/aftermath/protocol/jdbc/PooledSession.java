package dev.aftermath.protocol.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.ConnectionEventListener;
import javax.sql.StatementEventListener;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A session as the pool holds it. */
final class PooledSession implements XAConnection {
    private final Session session;
    private final Connection connection;
    private final @Nullable XAResource xa;

    PooledSession(Session session) {
        this.session = session;
        connection = new ConnectionHandler(session).as(Connection.class);
        XAResource driver = session.driver.xa();
        xa = driver == null ? null : new XaCalls(session, driver);
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public @Nullable XAResource getXAResource() {
        return xa;
    }

    @Override
    public void close() throws SQLException {
        session.close();
    }

    @Override
    public void addConnectionEventListener(ConnectionEventListener listener) {
        session.driver.pooled().addConnectionEventListener(listener);
    }

    @Override
    public void removeConnectionEventListener(ConnectionEventListener listener) {
        session.driver.pooled().removeConnectionEventListener(listener);
    }

    @Override
    public void addStatementEventListener(StatementEventListener listener) {
        session.driver.pooled().addStatementEventListener(listener);
    }

    @Override
    public void removeStatementEventListener(StatementEventListener listener) {
        session.driver.pooled().removeStatementEventListener(listener);
    }
}
