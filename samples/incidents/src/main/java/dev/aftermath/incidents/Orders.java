package dev.aftermath.incidents;

import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The orders table, for the incidents that need a database. */
@ApplicationScoped
public class Orders {
    private final DataSource pool;

    Orders(DataSource pool) {
        this.pool = pool;
    }

    public long count() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return count(connection);
        }
    }

    public long count(Connection connection) throws SQLException {
        try (PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM orders");
                ResultSet rows = count.executeQuery()) {
            rows.next();
            return rows.getLong(1);
        }
    }
}
