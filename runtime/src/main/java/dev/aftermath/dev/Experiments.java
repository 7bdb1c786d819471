package dev.aftermath.dev;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.engine.ReplayReport;
import dev.aftermath.history.Secrets;
import dev.aftermath.quarkus.Targets;
import dev.aftermath.report.ReportFiles;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import io.vertx.core.http.HttpClient;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.eclipse.microprofile.config.Config;

/** Runs explorations and replays in the background, one at a time. */
@Singleton
class Experiments {

    /**
     * An exploration or a replay as it is shown.
     *
     * @param state {@code running}, {@code passed}, {@code failed}, {@code incomplete} where exploring found nothing but didn't try everything, or {@code error}
     * @param runs how many runs have begun, those that confirm and reduce a finding included
     * @param report the path of its report.html, or empty
     */
    record Experiment(
            int id,
            String subject,
            String state,
            int runs,
            String summary,
            List<FindingView> findings,
            String report) {}

    record FindingView(String kind, String target, String plan) {}

    private record Result(String state, String summary, List<FindingView> findings, Path report) {}

    private final Explorer explorer;
    private final Instance<Replayer> replayer;
    private final Instance<Worker> workers;
    private final Targets targets;
    private final FaultDesk desk;
    private final Config config;
    private final ExecutorService background =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "aftermath-experiment"));
    private final List<Experiment> all = new CopyOnWriteArrayList<>();

    Experiments(
            Explorer explorer,
            Instance<Replayer> replayer,
            Instance<Worker> workers,
            Targets targets,
            FaultDesk desk,
            Config config) {
        this.explorer = explorer;
        this.replayer = replayer;
        this.workers = workers;
        this.targets = targets;
        this.desk = desk;
        this.config = config;
    }

    /** Oldest first. */
    List<Experiment> all() {
        return List.copyOf(all);
    }

    boolean canReplay() {
        return workers.isResolvable() && replayer.isResolvable();
    }

    Experiment explore(OwnEndpoint endpoint, Duration settleWithin) {
        Explorer patient = explorer.settleWithin(settleWithin);
        return start("Explore " + endpoint, id -> {
            HttpClient client = targets.network().vertx().createHttpClient();
            try {
                AtomicInteger first = new AtomicInteger();
                Exploration exploration = endpoint.explore(
                        patient.beforeEach(() -> update(id, "running", 1, "", List.of(), "")),
                        client,
                        config,
                        status -> first.compareAndSet(0, status));
                List<FindingView> findings = exploration.findings().stream()
                        .map(finding -> new FindingView(finding.kind(), finding.target(), finding.plan()))
                        .toList();
                return new Result(
                        !findings.isEmpty() ? "failed" : exploration.complete() ? "passed" : "incomplete",
                        (first.get() >= 400 ? "With no fault, " + endpoint + " answered " + first + ".\n" : "")
                                + exploration,
                        findings,
                        exploration.report());
            } finally {
                client.close();
            }
        });
    }

    Experiment replay(String yaml) {
        if (!canReplay()) {
            throw new IllegalStateException(
                    "A replay needs one bean that implements dev.aftermath.appointments.Worker and starts with an empty store. This application has none.");
        }
        Scenario scenario = Scenario.parse(yaml, "scenario");
        return start("Replay " + scenario.id(), id -> {
            try (Instance.Handle<Worker> worker = workers.getHandle()) {
                Run run = replayer.get().replay(scenario, worker.get());
                Path report = ReportFiles.write(
                        Path.of("target", "aftermath", "replay-" + id).toAbsolutePath(),
                        new ReplayReport(scenario, Map.of("candidate", run), null));
                update(id, "running", 1, "", List.of(), "");
                return new Result(
                        run.passed() ? "passed" : "failed",
                        run.passed() ? "The worker passed " + scenario.id() + "." : String.join("\n", run.reasons()),
                        List.of(),
                        report);
            }
        });
    }

    private synchronized Experiment start(String subject, IntFunction<Result> work) {
        refuseWhileRunning();
        if (desk.all().stream().anyMatch(FaultDesk.FaultView::open)) {
            throw new IllegalStateException("A fault is open, and would spoil the result. End every fault first.");
        }
        Experiment started = new Experiment(all.size() + 1, subject, "running", 0, "", List.of(), "");
        all.add(started);
        background.execute(() -> run(started.id(), work));
        return started;
    }

    void refuseWhileRunning() {
        all.stream()
                .filter(experiment -> experiment.state().equals("running"))
                .findAny()
                .ifPresent(running -> {
                    throw new IllegalStateException(
                            "'" + running.subject() + "' is still running. Wait until it has ended.");
                });
    }

    private void run(int id, IntFunction<Result> work) {
        ManagedContext request = Arc.container().requestContext();
        request.activate();
        try {
            Result result = work.apply(id);
            update(
                    id,
                    result.state(),
                    0,
                    result.summary(),
                    result.findings(),
                    result.report().toString());
        } catch (RuntimeException | Error e) {
            // An experiment that stayed "running" would refuse every later fault.
            update(id, "error", 0, Secrets.url(String.valueOf(e.getMessage())), List.of(), "");
        } finally {
            request.terminate();
        }
    }

    private synchronized void update(
            int id, String state, int moreRuns, String summary, List<FindingView> findings, String report) {
        Experiment old = all.get(id - 1);
        all.set(id - 1, new Experiment(id, old.subject(), state, old.runs() + moreRuns, summary, findings, report));
    }

    String reportPage(int id) throws IOException {
        return Files.readString(Path.of(all.get(id - 1).report()));
    }

    @PreDestroy
    void stop() {
        background.shutdownNow();
    }
}
