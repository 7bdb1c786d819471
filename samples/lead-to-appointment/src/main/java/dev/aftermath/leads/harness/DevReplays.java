package dev.aftermath.leads.harness;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Worker;
import dev.aftermath.leads.harness.variants.Variant;
import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import io.quarkus.arc.profile.IfBuildProfile;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.sqlite.SQLiteDataSource;

/** Gives the Dev UI card a fresh candidate for each replay, on a store of its own, so that the server's leads are left alone. */
@Singleton
@IfBuildProfile("dev")
final class DevReplays {

    private final Map<Worker, Scratch> stores = new ConcurrentHashMap<>();

    @Produces
    Worker candidate(Services services) {
        Scratch scratch = Scratch.create();
        SQLiteDataSource file = new SQLiteDataSource();
        file.setUrl(scratch.storeUrl());
        // The file ends with the replay, so no commit need wait for the disk.
        file.setSynchronous("OFF");
        Supplier<AppointmentWorker> start = () -> Variant.CANDIDATE.start(new Store(file), services);
        Worker worker = new WorkerAdapter("candidate", start.get(), old -> start.get());
        stores.put(worker, scratch);
        return worker;
    }

    /** The card refuses what the command line does. */
    void requireKnownVariants(@Observes Scenario scenario) {
        scenario.mutations().forEach(mutation -> Variant.declared(scenario, mutation));
    }

    void delete(@Disposes Worker worker) {
        requireNonNull(stores.remove(worker)).delete();
    }
}
