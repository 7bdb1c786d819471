package dev.aftermath.protocol.jdbc;

import java.lang.reflect.Method;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A plain, prepared or callable statement, each of whose executions is a call. */
final class StatementHandler extends Wrapper {
    private final Connection connection;
    private final java.sql.Statement driver;
    private final @Nullable Query prepared;
    private final Parameters parameters = new Parameters();
    private final Parameters batchParameters = new Parameters();
    private final List<Query> batch = new ArrayList<>();

    private @Nullable Query latest;

    /** {@code prepared} is null for a plain statement. */
    StatementHandler(Session session, Connection connection, java.sql.Statement driver, @Nullable Query prepared) {
        super(session, driver);
        this.connection = connection;
        this.driver = driver;
        this.prepared = prepared;
    }

    /** The most frequent methods are called directly, since reflection is slow beside an insert in memory. */
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws SQLException {
        if (!session.isBroken()
                && arguments != null
                && arguments.length == 2
                && arguments[0] instanceof Integer index
                && set(method.getName(), index, arguments[1])) {
            parameters.set(index, arguments[1]);
            return null;
        }

        if (arguments == null && prepared != null && method.getName().equals("executeUpdate")) {
            latest = prepared;
            return session.call(new Request(prepared, parameters, driver, ((PreparedStatement) driver)::executeUpdate));
        }
        return super.invoke(proxy, method, arguments);
    }

    private boolean set(String setter, int index, Object value) throws SQLException {
        switch (setter) {
            case "setString" -> ((PreparedStatement) driver).setString(index, (String) value);
            case "setLong" -> ((PreparedStatement) driver).setLong(index, (Long) value);
            case "setInt" -> ((PreparedStatement) driver).setInt(index, (Integer) value);
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "execute", "executeUpdate", "executeLargeUpdate" -> execute(method, arguments);
            case "executeQuery" -> watched(execute(method, arguments));
            case "getResultSet" -> watched(pass(method, arguments));
            case "executeBatch", "executeLargeBatch" -> executeBatch(method, arguments);
            case "getConnection" -> connection;
            case "isClosed" -> session.isBroken() || driver.isClosed();
            case "close", "cancel" -> {
                session.cancel(driver);
                yield passEvenIfBroken(method, arguments);
            }
            default -> {
                // With a broken connection, a driver fails only once it has to send something.
                Object result = session.isBroken() && driver.isClosed()
                        ? pass(method, arguments)
                        : passEvenIfBroken(method, arguments);
                note(method.getName(), arguments);
                yield result;
            }
        };
    }

    private void note(String method, Object[] arguments) {
        if (arguments.length >= 2 && method.startsWith("set")) {
            parameters.set(arguments[0], method.equals("setNull") ? null : arguments[1]);
            return;
        }
        switch (method) {
            case "clearParameters" -> parameters.clear();
            case "clearBatch" -> forgetBatch();
            case "addBatch" -> {
                Query query = query(arguments);
                batchParameters.addAll(parameters);
                if (query != null && (batch.isEmpty() || arguments.length > 0)) {
                    batch.add(query);
                }
            }
            default -> {}
        }
    }

    private @Nullable Query query(Object[] arguments) {
        if (arguments.length == 0) {
            return prepared;
        }
        return arguments[0] instanceof String sql ? session.target.query(sql) : null;
    }

    private @Nullable Object execute(Method method, Object[] arguments) throws SQLException {
        Query query = query(arguments);
        latest = query;
        return query == null
                ? pass(method, arguments)
                : session.call(new Request(query, parameters, driver, () -> passEvenIfBroken(method, arguments)));
    }

    private @Nullable Object executeBatch(Method method, Object[] arguments) throws SQLException {
        if (batch.isEmpty()) {
            return pass(method, arguments);
        }
        AtomicBoolean sent = new AtomicBoolean();
        try {
            Query query = batch.size() == 1 ? batch.get(0) : Query.batch(batch);
            return session.call(new Request(query, batchParameters, driver, () -> {
                sent.set(true);
                return passEvenIfBroken(method, arguments);
            }));
        } catch (SQLException failure) {
            if (sent.get() || session.isBroken() || failure instanceof SQLTimeoutException) {
                throw failure;
            }
            // A fault failed it at its first statement.
            BatchUpdateException failed = new BatchUpdateException(
                    failure.getMessage(), failure.getSQLState(), failure.getErrorCode(), new int[0], failure);
            failed.setNextException(failure);
            throw failed;
        } finally {
            forgetBatch();
            if (!sent.get() && !driver.isClosed()) {
                driver.clearBatch();
            }
        }
    }

    private void forgetBatch() {
        batch.clear();
        batchParameters.clear();
    }

    /** A result set is the driver's own, unless it can write. */
    private @Nullable Object watched(@Nullable Object result) throws SQLException {
        return result instanceof ResultSet rows
                        && latest != null
                        && driver.getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE
                ? new UpdatableRows(rows, latest).as(ResultSet.class)
                : result;
    }

    private final class UpdatableRows extends Wrapper {
        private final Query query;

        UpdatableRows(ResultSet rows, Query query) {
            super(StatementHandler.this.session, rows);
            this.query = query;
        }

        @Override
        @Nullable
        Object handle(Object proxy, Method method, Object[] arguments) throws SQLException {
            String verb = switch (method.getName()) {
                case "insertRow" -> "INSERT";
                case "updateRow" -> "UPDATE";
                case "deleteRow" -> "DELETE";
                default -> null;
            };
            Execution passed = () -> this.passEvenIfBroken(method, arguments);
            return verb == null
                    ? passed.run()
                    : this.session.call(new Request(query.changingRow(verb), parameters, driver, passed));
        }
    }
}
