package dev.aftermath.orders;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.sql.SQLException;
import java.util.Optional;

@ApplicationScoped
class OrderStore {
    private final Database database;
    private final Outbox outbox;

    OrderStore(Database database, Outbox outbox) {
        this.database = database;
        this.outbox = outbox;
    }

    void createTables(@Observes StartupEvent event) throws SQLException {
        database.update("CREATE TABLE IF NOT EXISTS orders (id VARCHAR PRIMARY KEY, sku VARCHAR, status VARCHAR)");
        database.update("CREATE TABLE IF NOT EXISTS outbox (order_id VARCHAR PRIMARY KEY)");
    }

    /** Stores the order and its event, or neither. A checked exception rolls back only where it is named. */
    @Transactional(rollbackOn = SQLException.class)
    void add(Order order) throws SQLException {
        if (database.update("INSERT INTO orders VALUES (?, ?, 'paid') ON CONFLICT DO NOTHING", order.id(), order.sku())
                > 0) {
            outbox.add(order.id());
        }
    }

    void markShipped(String id) throws SQLException {
        if (database.update("UPDATE orders SET status = 'shipped' WHERE id = ?", id) == 0) {
            throw new IllegalArgumentException("There is no order " + id);
        }
    }

    Optional<String> status(String id) throws SQLException {
        return database.query("SELECT status FROM orders WHERE id = ?", id).stream()
                .findFirst();
    }
}
