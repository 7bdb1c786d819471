package dev.aftermath.incidents;

import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** One statement at a time on the application's database, inside the caller's transaction if it has one. */
@ApplicationScoped
public class Tables {
    private final DataSource pool;

    Tables(DataSource pool) {
        this.pool = pool;
    }

    /** Gives the number in a query's first row, or else the number of rows that the statement changed. */
    public int run(String sql, Object... values) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            if (!statement.execute()) {
                return statement.getUpdateCount();
            }
            try (ResultSet rows = statement.getResultSet()) {
                rows.next();
                return rows.getInt(1);
            }
        }
    }
}
