package dev.aftermath.quarkus.appointments;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.WorkerExplorer;
import dev.aftermath.appointments.engine.SteppedWorker;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Puts the three sandboxes in place for as long as a worker is explored. */
@Singleton
public class WireWorkerExplorer implements WorkerExplorer {
    private final AppointmentServices services;

    private final Targets targets;

    WireWorkerExplorer(AppointmentServices services, Targets targets) {
        this.services = services;
        this.targets = targets;
    }

    /** A worker is judged by the three services and by its claims, so a store of its own takes faults and is not judged. */
    private String[] ownStores() {
        return targets.all().stream()
                .filter(target -> target.whyLeftAlone().isPresent() || target instanceof JdbcTarget)
                .map(ProxiedTarget::name)
                .toArray(String[]::new);
    }

    @Override
    public Exploration explore(Explorer explorer, Supplier<Worker> workers) {
        SteppedWorker stepped = new SteppedWorker();
        return services.diverted(() -> explorer.clock(stepped)
                .allowing(ownStores())
                .beforeEach(() -> stepped.take(workers.get()))
                .explore(stepped));
    }
}
