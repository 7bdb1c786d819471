package dev.aftermath.quarkus.overload;

import dev.aftermath.probe.Probe;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration;
import io.quarkus.arc.InjectableInstance;
import io.quarkus.arc.InstanceHandle;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Agroal's pools. */
@Singleton
class JdbcPools implements Pools {
    private final InjectableInstance<AgroalDataSource> dataSources;

    JdbcPools(@Any InjectableInstance<AgroalDataSource> dataSources) {
        this.dataSources = dataSources;
    }

    @Override
    public List<Named> all() {
        return Pools.active(dataSources)
                .map(handle -> new Named(
                        name(handle),
                        handle.getBean(),
                        type -> type.isAssignableFrom(AgroalDataSource.class),
                        () -> new Exhausted(name(handle), handle.get())))
                .toList();
    }

    @Override
    public Map<Object, String> lenders() {
        return Pools.active(dataSources)
                .collect(Collectors.toMap(
                        handle -> handle.get().getConfiguration().connectionPoolConfiguration(), JdbcPools::name));
    }

    private static String name(InstanceHandle<?> handle) {
        return Pools.name(
                handle.getBean(), io.quarkus.agroal.DataSource.class, io.quarkus.agroal.DataSource::value, "pool");
    }

    private static final class Exhausted extends ExhaustedPool {
        private final AgroalDataSource dataSource;

        Exhausted(String name, AgroalDataSource dataSource) {
            super(name);
            this.dataSource = dataSource;
        }

        @Override
        void begin(Runnable strike) throws InterruptedException, ExecutionException {
            AgroalConnectionPoolConfiguration pool =
                    dataSource.getConfiguration().connectionPoolConfiguration();
            // On the test's thread, a transaction would be lent the same connection each time.
            ExecutorService borrower =
                    Executors.newSingleThreadExecutor(task -> new Thread(task, "aftermath-borrower"));
            List<java.sql.Connection> borrowed = new CopyOnWriteArrayList<>();
            hold(() -> {
                borrower.shutdownNow();
                borrower.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
                for (java.sql.Connection connection : borrowed) {
                    connection.close();
                }
            });
            try {
                borrower.submit(() -> borrow(pool.maxSize(), borrowed)).get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                throw shortOf(borrowed.size(), pool.maxSize(), "in " + PATIENCE_SECONDS + " s", e);
            }
            strikeOn(Probe.JDBC_POOL, pool, strike);
        }

        private void borrow(int size, List<java.sql.Connection> borrowed) {
            try {
                while (borrowed.size() < size) {
                    borrowed.add(dataSource.getConnection());
                }
            } catch (SQLException e) {
                throw shortOf(borrowed.size(), size, String.valueOf(e.getMessage()), e);
            }
        }
    }
}
