package dev.aftermath.it.support;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

public final class Sql {
    private Sql() {}

    /** Runs a statement, and gives the number in its first row and column, or 0 where it has no rows. */
    public static int run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getInt(1) : 0;
        }
    }

    public static int run(DataSource pool, String sql) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return run(connection, sql);
        }
    }
}
