package dev.aftermath.protocol.postgres;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jboss.logging.Logger;

/** A session of Aftermath's own, made with PostgreSQL's JDBC driver. */
public final class JdbcSession implements SqlSession {

    private final java.sql.Connection connection;

    /** {@code url} names the real server. */
    public JdbcSession(String url, Properties properties) throws ReflectiveOperationException, SQLException {
        java.sql.Driver driver = Class.forName("org.postgresql.Driver")
                .asSubclass(java.sql.Driver.class)
                .getConstructor()
                .newInstance();
        // A wrapper, such as one for tracing, is of no use here.
        connection = driver.connect(url.replaceFirst("^jdbc:.*?postgresql:", "jdbc:postgresql:"), properties);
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
        try {
            connection.close();
        } catch (SQLException broken) {
            Logger.getLogger(JdbcSession.class).debug("A connection for reading effects was broken", broken);
        }
    }
}
