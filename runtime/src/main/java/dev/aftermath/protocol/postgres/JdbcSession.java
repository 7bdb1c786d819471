package dev.aftermath.protocol.postgres;

import dev.aftermath.protocol.sql.Drivers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A session of Aftermath's own, made with PostgreSQL's JDBC driver. */
public final class JdbcSession implements SqlSession {

    private final java.sql.Connection connection;

    /** {@code url} names the real server. */
    public JdbcSession(String url, Properties properties) throws SQLException {
        // A wrapper, such as one for tracing, is of no use here.
        connection = Drivers.connect(url.replaceFirst("^jdbc:.*?postgresql:", "jdbc:postgresql:"), properties);
    }

    @Override
    public List<List<String>> query(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (boolean hasRows = statement.execute(sql);
                    hasRows || statement.getUpdateCount() >= 0;
                    hasRows = statement.getMoreResults()) {
                for (ResultSet result = statement.getResultSet(); hasRows && result.next(); ) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        Drivers.close(connection);
    }
}
