package dev.aftermath.quarkus.overload;

import static java.util.Objects.requireNonNull;

import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.internals.SqlClientInternals;
import io.quarkus.arc.InjectableInstance;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.SqlConnection;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Vert.x's SQL pools. */
@Singleton
class ReactivePools implements Pools {
    private final InjectableInstance<Pool> pools;

    ReactivePools(@Any InjectableInstance<Pool> pools) {
        this.pools = pools;
    }

    @Override
    public List<Named> all() {
        return Pools.active(pools)
                .map(handle -> {
                    String name = Pools.name(
                            handle.getBean(), ReactiveDataSource.class, ReactiveDataSource::value, "reactive-pool");
                    return new Named(
                            name, handle.getBean(), ReactivePools::isPool, () -> new Exhausted(name, handle.get()));
                })
                .toList();
    }

    private static boolean isPool(Class<?> type) {
        return Pool.class.isAssignableFrom(type) || io.vertx.mutiny.sqlclient.Pool.class.isAssignableFrom(type);
    }

    private static final class Exhausted extends ExhaustedPool {
        private final Pool pool;
        private final List<Future<SqlConnection>> borrowed = new ArrayList<>();

        Exhausted(String name, Pool pool) {
            super(name);
            this.pool = pool;
        }

        @Override
        void begin(Runnable strike) throws InterruptedException {
            hold(this::release);
            Object lender = askedBy(Probe.REACTIVE_POOL, () -> borrowed.add(pool.getConnection()));
            awaitLast(1);
            int size = SqlClientInternals.maxSize(lender);
            while (borrowed.size() < size) {
                borrowed.add(pool.getConnection());
                awaitLast(size);
            }
            strikeOn(Probe.REACTIVE_POOL, lender, strike);
        }

        private void awaitLast(int size) throws InterruptedException {
            try {
                await(borrowed.get(borrowed.size() - 1));
            } catch (ExecutionException e) {
                throw shortOf(
                        borrowed.size() - 1,
                        size,
                        String.valueOf(requireNonNull(e.getCause()).getMessage()),
                        e);
            } catch (TimeoutException e) {
                throw shortOf(borrowed.size() - 1, size, "in " + PATIENCE_SECONDS + " s", e);
            }
        }

        private void release() throws InterruptedException, ExecutionException, TimeoutException {
            List<Future<Void>> closing = new ArrayList<>();
            for (Future<SqlConnection> connection : borrowed) {
                if (connection.succeeded()) {
                    closing.add(connection.result().close());
                } else {
                    connection.onSuccess(SqlConnection::close);
                }
            }
            await(Future.join(closing).otherwiseEmpty());
        }

        private static void await(Future<?> future) throws InterruptedException, ExecutionException, TimeoutException {
            future.toCompletionStage().toCompletableFuture().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        }
    }
}
