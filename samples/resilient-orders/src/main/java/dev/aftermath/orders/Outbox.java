package dev.aftermath.orders;

import io.quarkus.scheduler.Scheduled;
import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.util.List;
import org.eclipse.microprofile.reactive.messaging.Channel;

/** Kafka can't roll back with the database, so an event is first a row. It goes out at least once. */
@ApplicationScoped
class Outbox {
    private final Database database;
    private final MutinyEmitter<String> paid;

    Outbox(Database database, @Channel("paid-orders") MutinyEmitter<String> paid) {
        this.database = database;
        this.paid = paid;
    }

    void add(String orderId) throws SQLException {
        database.update("INSERT INTO outbox VALUES (?)", orderId);
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void relay() throws SQLException {
        List<String> batch;
        do {
            batch = database.query("SELECT order_id FROM outbox LIMIT 100");
            for (String orderId : batch) {
                paid.sendAndAwait(orderId);
                database.update("DELETE FROM outbox WHERE order_id = ?", orderId);
            }
        } while (!batch.isEmpty());
    }
}
