package dev.aftermath.corpus.consumer;

import dev.aftermath.corpus.support.Database;
import io.smallrye.faulttolerance.api.ExponentialBackoff;
import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
public class ShipmentConsumers {
    private static final String INSERT = "insert into shipments values (?) on conflict do nothing";

    @Inject
    Database database;

    /** With the connector's default failure strategy, one exception ends the channel. */
    @Incoming("fragile-in")
    @Blocking
    public void fragile(String id) {
        database.update(INSERT, id);
    }

    @Incoming("retrying-in")
    @Blocking
    @Retry(maxRetries = -1, maxDuration = 0, delay = 10, jitter = 0)
    @ExponentialBackoff(maxDelay = 1000)
    public void retrying(String id) {
        database.update(INSERT, id);
    }
}
