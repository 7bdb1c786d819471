package dev.aftermath.quarkus.appointments;

import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.engine.Replay;
import dev.aftermath.appointments.engine.ReplayEnvironment;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Replays over the wire: the worker's REST clients reach the sandboxes through the fault proxies. */
@Singleton
public class WireReplayer implements Replayer {
    private final Targets targets;
    private final AppointmentServices services;
    private final Cleanups cleanups;
    private volatile @Nullable Replay running;

    WireReplayer(Targets targets, AppointmentServices services, Cleanups cleanups) {
        this.targets = targets;
        this.services = services;
        this.cleanups = cleanups;
    }

    @Override
    public synchronized Run replay(Scenario scenario, Worker worker) {
        return services.diverted(() -> run(scenario, worker));
    }

    private Run run(Scenario scenario, Worker worker) {
        try {
            Replay replay = new Replay(
                    scenario,
                    worker,
                    new ReplayEnvironment(
                            "loopback-http",
                            false,
                            targets.recorder(),
                            services.sandboxes(),
                            service -> services.target(service).proxy().injector(),
                            tokens -> () -> inRequest(tokens)));
            running = replay;
            return replay.run();
        } finally {
            running = null;
            cleanups.resetBreakers();
        }
    }

    Optional<Replay> running() {
        return Optional.ofNullable(running);
    }

    private static void inRequest(Runnable work) {
        ManagedContext request = Arc.container().requestContext();
        request.activate();
        try {
            work.run();
        } finally {
            request.terminate();
        }
    }
}
