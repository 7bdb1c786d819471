package dev.aftermath.protocol.jdbc;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A {@link Connection} whose commits, rollbacks and savepoints are calls. */
final class ConnectionHandler extends Wrapper {
    ConnectionHandler(Session session) {
        super(session, session.driver.sql());
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, Object[] arguments) throws SQLException {
        Execution passed = () -> pass(method, arguments);
        return switch (method.getName()) {
            case "createStatement", "prepareStatement", "prepareCall" -> {
                java.sql.Statement statement = (java.sql.Statement) requireNonNull(passed.run());
                Query query =
                        arguments.length > 0 && arguments[0] instanceof String sql ? session.target.query(sql) : null;
                yield new StatementHandler(session, (Connection) proxy, statement, query).as(method.getReturnType());
            }
            case "commit" -> steer("COMMIT", passed);
            case "rollback" -> steer(arguments.length == 0 ? "ROLLBACK" : "ROLLBACK TO SAVEPOINT", passed);
            case "setSavepoint" -> session.control("SAVEPOINT", passed);
            case "releaseSavepoint" -> steer("RELEASE SAVEPOINT", passed);
            // To switch it on commits the open transaction.
            case "setAutoCommit" -> Boolean.TRUE.equals(arguments[0]) ? steer("COMMIT", passed) : passed.run();
            case "isClosed" -> session.isBroken() || session.driver.sql().isClosed();
            case "isValid" -> !session.isBroken() && session.driver.sql().isValid((Integer) arguments[0]);
            // The pool asks for these when the connection comes back.
            case "getWarnings", "clearWarnings" -> session.isBroken() ? null : passed.run();
            case "close", "abort" -> {
                session.cancel();
                yield session.isBroken() ? null : passed.run();
            }
            default -> passed.run();
        };
    }

    /** In auto-commit mode and in an XA transaction, the driver ignores or refuses these. */
    private @Nullable Object steer(String sql, Execution passed) throws SQLException {
        session.requireIntact();
        return session.driver.sql().getAutoCommit() || session.branch != null
                ? passed.run()
                : session.control(sql, passed);
    }
}
