package dev.aftermath.quarkus.appointments;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.WorkerExplorer;
import dev.aftermath.appointments.engine.SteppedWorker;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Puts the three sandboxes in place for as long as a worker is explored. */
@Singleton
public class WireWorkerExplorer implements WorkerExplorer {
    private final AppointmentServices services;

    WireWorkerExplorer(AppointmentServices services) {
        this.services = services;
    }

    @Override
    public Exploration explore(Explorer explorer, Supplier<Worker> workers) {
        SteppedWorker stepped = new SteppedWorker();
        return services.diverted(() -> explorer.clock(stepped)
                .beforeEach(() -> stepped.take(workers.get()))
                .explore(stepped));
    }
}
