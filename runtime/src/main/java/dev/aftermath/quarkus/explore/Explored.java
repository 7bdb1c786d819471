package dev.aftermath.quarkus.explore;

import dev.aftermath.Exploration;
import dev.aftermath.Finding;
import dev.aftermath.check.Rules;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.report.ExplorationText;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An outcome whose report has been written. */
public record Explored(Outcome outcome, Rules rules, Path report) implements Exploration {

    private record Found(ConfirmedFinding found) implements Finding {
        @Override
        public String kind() {
            return found.kind();
        }

        @Override
        public String target() {
            return found.target();
        }

        @Override
        public String plan() {
            return found.plan().toString();
        }

        @Override
        public int faultCount() {
            return found.plan().size();
        }

        @Override
        public boolean flaky() {
            return found.flaky();
        }

        @Override
        public String message() {
            return ExplorationText.of(found);
        }

        @Override
        public String toString() {
            return found.toString();
        }
    }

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
        return outcome.findings().stream().<Finding>map(Found::new).toList();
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
    public List<String> gaps() {
        return outcome.gaps();
    }

    @Override
    public String toString() {
        return ExplorationText.of(outcome, rules, report);
    }
}
