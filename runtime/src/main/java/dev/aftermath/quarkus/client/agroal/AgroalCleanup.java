package dev.aftermath.quarkus.client.agroal;

import dev.aftermath.probe.Probe;
import dev.aftermath.protocol.jdbc.Database;
import dev.aftermath.quarkus.target.Cleanup;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalDataSource.FlushMode;
import io.agroal.api.AgroalDataSourceMetrics;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration;
import io.agroal.api.configuration.AgroalDataSourceConfiguration;
import io.quarkus.arc.InjectableInstance;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** Flushes every active pool. A connection that is in use is closed when it comes back, unless all are in use. */
@Singleton
public class AgroalCleanup implements Cleanup {

    private static final long PATIENCE_SECONDS = 5;

    private final InjectableInstance<AgroalDataSource> dataSources;

    AgroalCleanup(@Any InjectableInstance<AgroalDataSource> dataSources) {
        this.dataSources = dataSources;
    }

    @Override
    public synchronized void flushPools() {
        for (AgroalDataSource dataSource : dataSources.listActive()) {
            String url = dataSource
                    .getConfiguration()
                    .connectionPoolConfiguration()
                    .connectionFactoryConfiguration()
                    .jdbcUrl();
            if (!Database.endsWithItsConnections(url)) {
                flushGracefully(dataSource);
            } else {
                flush(dataSource, FlushMode.INVALID);
            }
        }
    }

    /** Returns when the idle connections are closed, which the flush leaves to tasks that it queues. */
    public static void closeIdle(AgroalDataSource dataSource) {
        flushGracefully(dataSource).ifPresent(AgroalCleanup::catchUp);
    }

    /**
     * Agroal wakes no waiting request when a flushed connection comes back. If all of a full pool's connections were
     * flushed while in use, each request that waits would wait until its time-out. So such a pool keeps them.
     */
    private static Optional<ExecutorService> flushGracefully(AgroalDataSource dataSource) {
        if (isFull(dataSource)) {
            AgroalConnectionPoolConfiguration pool =
                    dataSource.getConfiguration().connectionPoolConfiguration();
            int minSize = pool.minSize();
            // Flushing the idle ones stops at the minimum.
            pool.setMinSize(0);
            flush(dataSource, FlushMode.IDLE);
            boolean allInUse = isFull(dataSource);
            pool.setMinSize(minSize);
            if (allInUse) {
                return Optional.empty();
            }
        }
        return flush(dataSource, FlushMode.GRACEFUL);
    }

    /** Only the metrics tell a pool's size. This sum is right even where they were off until now. */
    private static boolean isFull(AgroalDataSource dataSource) {
        AgroalDataSourceConfiguration configuration = dataSource.getConfiguration();
        boolean metered = configuration.metricsEnabled();
        if (!metered) {
            configuration.setMetricsEnabled(true);
        }
        AgroalDataSourceMetrics metrics = dataSource.getMetrics();
        long size = metrics.activeCount() + metrics.availableCount();
        if (!metered) {
            configuration.setMetricsEnabled(false);
        }
        return size >= configuration.connectionPoolConfiguration().maxSize();
    }

    /** Returns when no flushed connection is left to borrow. Gives the pool's thread, where it has one. */
    private static Optional<ExecutorService> flush(AgroalDataSource dataSource, FlushMode mode) {
        Optional<ExecutorService> agroal = Probe.JDBC_FLUSH
                .heardDuring(() -> dataSource.flush(mode))
                .map(ExecutorService.class::cast)
                .filter(thread -> !thread.isShutdown());
        agroal.ifPresent(AgroalCleanup::catchUp);
        return agroal;
    }

    /** Agroal signals nothing, but its one thread takes tasks in order. It also opens connections, which another fault may hold up. */
    private static void catchUp(ExecutorService agroal) {
        CompletableFuture.runAsync(() -> {}, agroal)
                .completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}
