package dev.aftermath.orders;

import io.smallrye.common.annotation.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** A message that fails goes to a dead-letter topic. By default it would stop the channel. */
@ApplicationScoped
class Shipments {
    private final OrderStore store;

    Shipments(OrderStore store) {
        this.store = store;
    }

    @Incoming("shipments")
    @Blocking
    void shipped(String orderId) throws SQLException {
        store.markShipped(orderId);
    }
}
