package dev.aftermath.dev;

import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.engine.ReplayReport;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;

/** Replays scenarios against the application's worker. */
@Singleton
class Replays {

    private final Instance<Replayer> replayer;
    private final Instance<Worker> workers;
    private final Experiments experiments;

    Replays(Instance<Replayer> replayer, Instance<Worker> workers, Experiments experiments) {
        this.replayer = replayer;
        this.workers = workers;
        this.experiments = experiments;
    }

    boolean possible() {
        return workers.isResolvable() && replayer.isResolvable();
    }

    Experiments.Experiment start(String yaml) {
        if (!possible()) {
            throw new IllegalStateException(
                    "A replay needs one bean that implements dev.aftermath.appointments.Worker and starts with an empty store. This application has none.");
        }
        Scenario scenario = Scenario.parse(yaml, "scenario");
        return experiments.start("Replay " + scenario.id(), false, (id, beginsRun) -> {
            beginsRun.run();
            return replay(
                    scenario, Path.of("target", "aftermath", "replay-" + id).toAbsolutePath());
        });
    }

    private Experiments.Result replay(Scenario scenario, Path folder) {
        try (Instance.Handle<Worker> worker = workers.getHandle()) {
            Run run = replayer.get().replay(scenario, worker.get());
            return new Experiments.Result(
                    run.passed() ? "passed" : "failed",
                    run.passed() ? "The worker passed " + scenario.id() + "." : String.join("\n", run.reasons()),
                    List.of(),
                    ReportFiles.write(folder, ReplayReport.of(null, run, null)).toString());
        }
    }
}
