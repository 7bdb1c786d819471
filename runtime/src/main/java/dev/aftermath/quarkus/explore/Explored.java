package dev.aftermath.quarkus.explore;

import dev.aftermath.Exploration;
import dev.aftermath.Finding;
import dev.aftermath.report.ExplorationText;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.TrialEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An outcome whose report has been written. */
record Explored(Outcome outcome, Path report) implements Exploration {
    @Override
    public void assertSafe() {
        if (!outcome.safe()) {
            Throwable cause = outcome.findings().stream()
                    .flatMap(finding -> finding.trace().events(TrialEvent.Broke.class).stream())
                    .flatMap(broke -> Stream.ofNullable(broke.cause()).map(thrown -> masked(broke, thrown)))
                    .findFirst()
                    .orElse(null);
            throw new AssertionError(toString(), cause);
        }
    }

    /** Shows where it was thrown, but not its own message, which may hold credentials. */
    private static Throwable masked(TrialEvent.Broke broke, Throwable thrown) {
        Throwable masked = new AssertionError(broke.message());
        masked.setStackTrace(thrown.getStackTrace());
        return masked;
    }

    @Override
    public List<Finding> findings() {
        return List.copyOf(outcome.findings());
    }

    @Override
    public int trials() {
        return outcome.trials();
    }

    @Override
    public boolean complete() {
        return outcome.complete();
    }

    @Override
    public String toString() {
        return ExplorationText.of(outcome, report);
    }
}
