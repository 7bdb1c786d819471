package dev.aftermath.incidents.waiters;

import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.pgclient.PgBuilder;
import io.vertx.sqlclient.Pool;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Quarkus has no property for Vert.x's {@code maxWaitQueueSize}, so the pool is made here. */
@Singleton
@ReactiveDataSource("stock")
class BoundedWaiters implements PgPoolCreator {
    private final int waiters;

    BoundedWaiters(@ConfigProperty(name = "stock.max-wait-queue-size") int waiters) {
        this.waiters = waiters;
    }

    @Override
    public Pool create(Input input) {
        return PgBuilder.pool()
                .with(input.poolOptions().setMaxWaitQueueSize(waiters))
                .connectingTo(input.pgConnectOptionsList().get(0))
                .using(input.vertx())
                .build();
    }
}
