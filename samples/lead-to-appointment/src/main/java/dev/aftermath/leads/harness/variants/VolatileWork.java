package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import java.sql.SQLException;

/** Keeps its tables in memory, so a restart loses them. */
final class VolatileWork extends AppointmentWorker implements AutoCloseable {

    private final AgroalDataSource memory;

    VolatileWork(Services services) {
        this(openMemory(), services);
    }

    private VolatileWork(AgroalDataSource memory, Services services) {
        super(new Store(memory), services);
        this.memory = memory;
    }

    private static AgroalDataSource openMemory() {
        try {
            return AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .connectionPoolConfiguration(pool -> pool.maxSize(1)
                            .connectionFactoryConfiguration(factory -> factory.jdbcUrl("jdbc:sqlite::memory:"))));
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
