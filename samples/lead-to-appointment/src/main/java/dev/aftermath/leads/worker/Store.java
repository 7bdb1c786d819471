package dev.aftermath.leads.worker;

import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The worker's SQLite database. SQLite has one writer, so threads take turns, and the pool needs one connection. */
@Singleton
public final class Store {

    private final DataSource pool;
    private @Nullable Sql sql;

    public Store(DataSource pool) {
        this.pool = pool;
        transaction(Tables::create);
    }

    /** Commits each statement by itself. The work must call no service: a delivery would wait for that call. */
    public synchronized <T> T use(Function<Tables, T> work) {
        try (Connection pooled = pool.getConnection();
                Statement any = pooled.createStatement()) {
            // The pool's wrapper is new each time. Where the pool doesn't track statements, theirs is the connection
            // under it.
            Connection connection = any.getConnection();
            if (sql == null || !sql.isOn(connection)) {
                sql = new Sql(connection);
            }
            return work.apply(new Tables(sql));
        } catch (SQLException failure) {
            throw Sql.failed(failure);
        }
    }

    /** Commits all of the work or none. */
    public <T> T transaction(Function<Tables, T> work) {
        return use(tables -> tables.sql().atomically(() -> work.apply(tables)));
    }
}
