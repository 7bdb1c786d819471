package dev.aftermath.quarkus.agroal;

import dev.aftermath.quarkus.Cleanup;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalDataSourceMetrics;
import io.agroal.api.configuration.AgroalDataSourceConfiguration;
import io.quarkus.arc.InjectableInstance;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Flushes every active pool. A connection that is in use is closed when it comes back. */
@Singleton
public class AgroalCleanup implements Cleanup {

    // Such a database lives only as long as a connection to it does.
    private static final Pattern IN_MEMORY = Pattern.compile("(?i)[:/]mem(ory)?:|mode=memory|^jdbc:(sqlite|duckdb):$");
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final InjectableInstance<AgroalDataSource> dataSources;

    AgroalCleanup(@Any InjectableInstance<AgroalDataSource> dataSources) {
        this.dataSources = dataSources;
    }

    @Override
    public void flushPools() {
        for (AgroalDataSource dataSource : dataSources.listActive()) {
            String url = dataSource
                    .getConfiguration()
                    .connectionPoolConfiguration()
                    .connectionFactoryConfiguration()
                    .jdbcUrl();
            if (!IN_MEMORY.matcher(url).find() || url.contains("//")) {
                flush(dataSource);
            }
        }
    }

    /** Agroal flushes on a thread of its own and signals nothing, so only its metrics tell when no dead connection is left to borrow. */
    public static void flush(AgroalDataSource dataSource) {
        AgroalDataSourceConfiguration configuration = dataSource.getConfiguration();
        boolean measured = configuration.metricsEnabled();
        configuration.setMetricsEnabled(true);
        try {
            AgroalDataSourceMetrics metrics = dataSource.getMetrics();
            long goal = metrics.flushCount() + metrics.availableCount();
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            dataSource.flush(AgroalDataSource.FlushMode.GRACEFUL);
            while (metrics.flushCount() < goal && System.nanoTime() < deadline) {
                LockSupport.parkNanos(20_000);
            }
        } finally {
            configuration.setMetricsEnabled(measured);
        }
    }
}
