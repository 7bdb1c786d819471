package dev.aftermath.leads.harness;

import dev.aftermath.appointments.DirectEngine;
import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.variants.Variant;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.quarkus.client.agroal.AgroalCleanup;
import io.agroal.api.AgroalDataSource;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;

/** Replays a scenario against the candidate or a variant, on a store that is emptied first. */
@Singleton
public final class ScenarioRunner {

    private final AgroalDataSource pool;
    private final Store store;
    // Looked up on first use: a run on the direct engine builds no REST client and opens no socket.
    private final Instance<Replayer> wire;
    private final Instance<Services> restClients;
    private final DirectEngine direct = new DirectEngine();
    // SQLite's last connection folds the log into the database as it closes, which costs more than ten replays.
    // With this one open a restart finds the log still there, as it does after a real crash.
    private final Connection bystander;

    ScenarioRunner(AgroalDataSource pool, Store store, Instance<Replayer> wire, Instance<Services> restClients)
            throws SQLException {
        this.pool = pool;
        this.store = store;
        this.wire = wire;
        this.restClients = restClients;
        bystander = new SQLiteConfig()
                .createConnection(pool.getConfiguration()
                        .connectionPoolConfiguration()
                        .connectionFactoryConfiguration()
                        .jdbcUrl());
        try (Statement firstRead = bystander.createStatement()) {
            firstRead.execute("PRAGMA schema_version");
        }
    }

    @PreDestroy
    void close() throws SQLException {
        bystander.close();
    }

    public synchronized Run replay(Scenario scenario, Variant variant, Engine engine) {
        emptyStore();
        Services services = engine == Engine.HTTP ? restClients.get() : DirectClient.of(direct);
        WorkerAdapter adapter = new WorkerAdapter(variant.toString(), variant.start(store, services), old -> {
            Variant.stop(old);
            AgroalCleanup.closeIdle(pool);
            return variant.start(store, services);
        });
        try {
            return (engine == Engine.HTTP ? wire.get() : direct).replay(scenario, adapter);
        } finally {
            Variant.stop(adapter.worker());
        }
    }

    public void emptyStore() {
        store.transaction(tables -> {
            tables.sql().update("DELETE FROM receipts");
            tables.sql().update("DELETE FROM leads");
            return tables.sql().update("DELETE FROM jobs");
        });
    }
}
