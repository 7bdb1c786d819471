package dev.aftermath.dev;

import dev.aftermath.Claim;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.explore.Explored;
import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.explore.QuarkusApplication;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.report.ExplorationText;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import io.vertx.core.http.HttpClient;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.eclipse.microprofile.config.Config;

/** Explores the application's own endpoints. */
@Singleton
class Explorations {

    private final LiveExplorer explorer;
    private final Experiments experiments;
    private final Targets targets;
    private final Cleanups cleanups;
    private final Admission admission;
    private final QuarkusApplication application;
    private final Config config;

    Explorations(
            LiveExplorer explorer,
            Experiments experiments,
            Targets targets,
            Cleanups cleanups,
            Admission admission,
            QuarkusApplication application,
            Config config) {
        this.explorer = explorer;
        this.experiments = experiments;
        this.targets = targets;
        this.cleanups = cleanups;
        this.admission = admission;
        this.application = application;
        this.config = config;
    }

    Experiments.Experiment start(OwnEndpoint endpoint, ExploreOptions options) {
        LiveExplorer chosen = options.applyTo(explorer);
        return experiments.start("Explore " + endpoint, true, job -> {
            AtomicInteger first = new AtomicInteger();
            Explored exploration = explore(endpoint, chosen, job, status -> first.compareAndSet(0, status));
            String refusal = first.get() >= 400 ? "With no fault, " + endpoint + " answered " + first + ".\n" : "";
            return result(endpoint, exploration, refusal, options);
        });
    }

    /** Tells {@code statuses} what the application answers in each run. */
    private Explored explore(OwnEndpoint endpoint, LiveExplorer chosen, Experiments.Job job, IntConsumer statuses) {
        HttpClient client = targets.network().vertx().createHttpClient();
        try {
            return chosen.beforeEach(() -> {
                        job.beginRun();
                        admission.letIn(port -> application.actorAt(port) != null);
                    })
                    .explore(
                            trial -> {
                                int status = endpoint.call(client, config, trial);
                                statuses.accept(status);
                                return Claim.ofStatus(status);
                            },
                            job.subject(),
                            shard -> job.folder(),
                            (trials, total, plan, findings) ->
                                    job.progress(new Experiments.Progress(trials, total, plan.size(), findings)));
        } finally {
            client.close();
            if (Thread.interrupted()) {
                // The trial that was cut short may have left dead connections.
                cleanups.flushPools();
            }
        }
    }

    private static Experiments.Result result(
            OwnEndpoint endpoint, Explored exploration, String refusal, ExploreOptions options) {
        Outcome outcome = exploration.outcome();
        List<String> code = options.asCode(
                outcome.faultFree().callsUnforeseen() && !outcome.faultFree().isPending());
        List<FindingView> findings = new ArrayList<>();
        List<String> tests = new ArrayList<>();
        for (ConfirmedFinding finding : outcome.findings()) {
            TestSource test = new TestSource(
                    finding.kind() + " at " + finding.target().replaceFirst("^[^:]*:", ""),
                    finding.plan().toString(),
                    code);
            findings.add(FindingView.of(finding, exploration, test.source(endpoint.masked())));
            tests.add(test.source(endpoint));
        }
        return new Experiments.Result(
                !findings.isEmpty() ? "failed" : exploration.complete() ? "passed" : "incomplete",
                refusal + exploration,
                refusal + ExplorationText.withoutStories(outcome, exploration.rules(), exploration.report()),
                findings,
                tests,
                exploration.report().toString());
    }
}
