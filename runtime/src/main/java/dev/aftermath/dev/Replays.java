package dev.aftermath.dev;

import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.engine.ReplayReport;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.nio.file.Path;

/** Replays scenarios against the application's worker. */
@Singleton
class Replays {

    // The most that a scenario's file may have.
    private static final int MAX_UPLOAD = 16 << 20;

    private final Instance<Replayer> replayer;
    private final Instance<Worker> workers;
    private final Experiments experiments;
    private final Event<Scenario> announcements;
    private final StringBuilder upload = new StringBuilder();

    Replays(
            Instance<Replayer> replayer,
            Instance<Worker> workers,
            Experiments experiments,
            Event<Scenario> announcements) {
        this.announcements = announcements;
        this.replayer = replayer;
        this.workers = workers;
        this.experiments = experiments;
    }

    boolean possible() {
        return workers.isResolvable() && replayer.isResolvable();
    }

    /** Takes a scenario's text part by part, since Dev UI's socket drops a long message. */
    synchronized void upload(int offset, String part) {
        if (offset == 0) {
            upload.setLength(0);
        }
        if (offset != upload.length()) {
            throw new IllegalStateException("Another page is sending a scenario too. Try again.");
        }
        if (offset + part.length() > MAX_UPLOAD) {
            throw new IllegalArgumentException("A scenario may have up to 16 MiB. Split this one.");
        }
        upload.append(part);
    }

    synchronized Experiments.Experiment startUploaded(String name) {
        String yaml = upload.toString();
        upload.setLength(0);
        return start(yaml, name);
    }

    /** Errors call the scenario {@code name}. */
    Experiments.Experiment start(String yaml, String name) {
        if (!possible()) {
            throw new IllegalStateException(
                    "A replay needs one bean that implements dev.aftermath.appointments.Worker and starts with an empty store. This application has none.");
        }
        Scenario scenario = Scenario.parse(yaml, name);
        // Only the application knows its variants, and its observer may refuse the scenario.
        announcements.fire(scenario);
        return experiments.start("Replay " + scenario.id(), false, job -> {
            job.beginRun();
            return replay(scenario, job.folder());
        });
    }

    private Experiments.Result replay(Scenario scenario, Path folder) {
        try (Instance.Handle<Worker> worker = workers.getHandle()) {
            Run run = replayer.get().replay(scenario, worker.get());
            return new Experiments.Result(
                    run.passed() ? "passed" : "failed",
                    (run.passed() ? "The worker passed " + scenario.id() + "." : String.join("\n", run.reasons()))
                            + (scenario.mutations().isEmpty() ? "" : "\nThe scenario's unsafe variants were not run."),
                    ReportFiles.write(folder, ReplayReport.of(null, run, null)).toString());
        }
    }
}
