package dev.aftermath.leads.worker;

import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import javax.sql.DataSource;

/** The worker's SQLite database. The pool has one connection, so transactions take turns. */
@Singleton
public final class Store {

    private final DataSource pool;

    public Store(DataSource pool) {
        this.pool = pool;
        transaction(Tables::create);
    }

    /** Commits each statement by itself. The work must call no service: a delivery would wait for that call. */
    public <T> T use(Function<Tables, T> work) {
        try (Connection connection = pool.getConnection()) {
            return work.apply(new Tables(new Sql(connection)));
        } catch (SQLException failure) {
            throw Sql.failed(failure);
        }
    }

    /** Commits all of the work or none. */
    public <T> T transaction(Function<Tables, T> work) {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            try {
                T result = work.apply(new Tables(new Sql(connection)));
                connection.commit();
                return result;
            } catch (RuntimeException | SQLException failure) {
                connection.rollback();
                throw failure;
            }
        } catch (SQLException failure) {
            throw Sql.failed(failure);
        }
    }
}
