package dev.aftermath.dev;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.target.Targets;
import io.vertx.core.http.HttpClient;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Explores the application's own endpoints. */
@Singleton
class Explorations {

    private final LiveExplorer explorer;
    private final Experiments experiments;
    private final Targets targets;
    private final Cleanups cleanups;
    private final Config config;

    Explorations(LiveExplorer explorer, Experiments experiments, Targets targets, Cleanups cleanups, Config config) {
        this.explorer = explorer;
        this.experiments = experiments;
        this.targets = targets;
        this.cleanups = cleanups;
        this.config = config;
    }

    Experiments.Experiment start(OwnEndpoint endpoint, @Nullable Integer depth, @Nullable Integer settleSeconds) {
        Explorer patient = settleSeconds == null
                ? explorer.alwaysWatching()
                : explorer.settleWithin(Duration.ofSeconds(settleSeconds));
        Explorer chosen = depth == null ? patient : patient.depth(depth);
        return experiments.start(
                "Explore " + endpoint, true, (id, beginsRun) -> explore(endpoint, chosen.beforeEach(beginsRun)));
    }

    private Experiments.Result explore(OwnEndpoint endpoint, Explorer chosen) {
        HttpClient client = targets.network().vertx().createHttpClient();
        try {
            AtomicInteger first = new AtomicInteger();
            Exploration exploration =
                    endpoint.explore(chosen, client, config, status -> first.compareAndSet(0, status));
            List<Experiments.FindingView> findings = exploration.findings().stream()
                    .map(finding -> new Experiments.FindingView(finding.kind(), finding.target(), finding.plan()))
                    .toList();
            return new Experiments.Result(
                    !findings.isEmpty() ? "failed" : exploration.complete() ? "passed" : "incomplete",
                    (first.get() >= 400 ? "With no fault, " + endpoint + " answered " + first + ".\n" : "")
                            + exploration,
                    findings,
                    exploration.report().toString());
        } finally {
            client.close();
            if (Thread.interrupted()) {
                // The trial that was cut short may have left dead connections.
                cleanups.flushPools();
            }
        }
    }
}
