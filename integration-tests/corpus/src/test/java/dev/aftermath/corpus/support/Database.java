package dev.aftermath.corpus.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Plain JDBC on the application's pool. A failed statement throws {@link IllegalStateException}. */
@Singleton
public class Database {
    @Inject
    DataSource pool;

    /** Work on one connection. */
    public interface Work<T> {
        T run(Session session) throws SQLException;
    }

    /** Statements on one connection. */
    public record Session(Connection connection) {
        /** Gives the number of rows that changed. */
        public int update(String sql, Object... parameters) throws SQLException {
            try (PreparedStatement statement = prepare(sql, parameters)) {
                return statement.executeUpdate();
            }
        }

        /** Gives the first column of each row. */
        public List<String> query(String sql, Object... parameters) throws SQLException {
            try (PreparedStatement statement = prepare(sql, parameters);
                    ResultSet rows = statement.executeQuery()) {
                List<String> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
                return values;
            }
        }

        private PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
            PreparedStatement statement = connection.prepareStatement(sql);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return statement;
        }
    }

    void createSchema(@Observes @Priority(1) StartupEvent start) throws IOException {
        try (InputStream schema = Database.class.getResourceAsStream("/schema.sql")) {
            update(new String(schema.readAllBytes(), UTF_8));
        }
    }

    public int update(String sql, Object... parameters) {
        return autoCommit(session -> session.update(sql, parameters));
    }

    public List<String> query(String sql, Object... parameters) {
        return autoCommit(session -> session.query(sql, parameters));
    }

    public <T> T autoCommit(Work<T> work) {
        try (Connection connection = pool.getConnection()) {
            return work.run(new Session(connection));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public <T> T transaction(Work<T> work) {
        return autoCommit(session -> {
            Connection connection = session.connection();
            connection.setAutoCommit(false);
            try {
                T result = work.run(session);
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException e) {
                connection.rollback();
                throw e;
            }
        });
    }
}
