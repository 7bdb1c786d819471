package dev.aftermath.leads.worker;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parameterized statements on one connection. Each is prepared once, since that costs more than running it. */
public final class Sql {

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Sql(Connection connection) {
        this.connection = connection;
    }

    boolean isOn(Connection other) {
        return connection.equals(other);
    }

    /** Returns whether a row changed. */
    public boolean update(String sql, @Nullable Object... parameters) {
        try {
            return bind(sql, parameters).executeUpdate() > 0;
        } catch (SQLException failure) {
            throw forget(sql, failure);
        }
    }

    public <T> List<T> list(String sql, Row<T> row, @Nullable Object... parameters) {
        try (ResultSet rows = bind(sql, parameters).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(row.read(rows));
            }
            return found;
        } catch (SQLException failure) {
            throw forget(sql, failure);
        }
    }

    public <T> Optional<T> first(String sql, Row<T> row, @Nullable Object... parameters) {
        return list(sql + " LIMIT 1", row, parameters).stream().findFirst();
    }

    <T> T atomically(Supplier<T> work) {
        update("BEGIN IMMEDIATE");
        try {
            T result = work.get();
            update("COMMIT");
            return result;
        } catch (RuntimeException | Error failure) {
            try {
                update("ROLLBACK");
            } catch (IllegalStateException alreadyRolledBack) {
                failure.addSuppressed(alreadyRolledBack);
            }
            throw failure;
        }
    }

    private PreparedStatement bind(String sql, @Nullable Object[] parameters) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    /** The driver may have closed a statement that failed. */
    private IllegalStateException forget(String sql, SQLException failure) {
        PreparedStatement spent = prepared.remove(sql);
        try {
            if (spent != null) {
                spent.close();
            }
        } catch (SQLException closing) {
            failure.addSuppressed(closing);
        }
        return failed(failure);
    }

    static IllegalStateException failed(SQLException cause) {
        return new IllegalStateException("The worker's store failed: " + cause.getMessage(), cause);
    }
}
