package dev.aftermath.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exploration's result, for the viewer: the grid of calls against faults, and each finding beside the fault-free run. */
public final class ExplorationReport {
    record Subject(String id, String title, String description) implements Report.Subject {}

    /**
     * One trial.
     *
     * @param problems why it failed, where no violation says so
     * @param replay the code that runs it again
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Run(
            String variant,
            List<Timeline.Line> timeline,
            List<Finding> violations,
            List<String> problems,
            @Nullable Stores stores,
            @Nullable String replay)
            implements Report.Run {
        @Override
        public boolean passed() {
            return violations.isEmpty() && problems.isEmpty();
        }
    }

    /**
     * A violation, with the lines of the timeline that show it.
     *
     * @param offending those of them that break the rule
     * @param allowing the code that accepts it
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Finding(
            @JsonProperty("class") String kind,
            String service,
            String message,
            List<Timeline.Line> witness,
            List<Timeline.Line> offending,
            String advice,
            @Nullable String allowing) {}

    private static final Set<Kind> CLASHES = Set.of(Kind.DUPLICATE_EFFECT, Kind.STALE_OVERWRITE, Kind.RACE_ANOMALY);

    private final Outcome outcome;
    private final Rules rules;
    private final Map<String, Run> runs = new LinkedHashMap<>();

    private ExplorationReport(Outcome outcome, Rules rules) {
        this.outcome = outcome;
        this.rules = rules;
    }

    public static Report of(String title, Outcome outcome, Rules rules) {
        return new ExplorationReport(outcome, rules).report(title);
    }

    private Report report(String title) {
        for (ConfirmedFinding finding : outcome.findings()) {
            runs.put(name(finding), run(finding, finding.sighting()));
        }
        runs.put("fault-free", faultFreeRun());
        List<Report.Cell> grid = new ArrayList<>();
        outcome.grid().forEach((step, cell) -> grid.add(cell(step, cell)));
        String summary =
                (ExplorationText.verdict(outcome) + " " + String.join(" ", ExplorationText.gaps(outcome))).strip();
        return new Report(
                new Subject("explore", title, ExplorationText.coverage(outcome, rules)),
                false,
                outcome.safe(),
                summary,
                runs,
                grid,
                null);
    }

    private String name(ConfirmedFinding finding) {
        return (outcome.findings().indexOf(finding) + 1) + ". " + (finding.flaky() ? "flaky " : "") + finding.kind()
                + " at " + finding.target();
    }

    /** Adds the cell's own trials to the runs. */
    private Report.Cell cell(Plan.Step step, Outcome.Cell cell) {
        List<String> names = new ArrayList<>();
        for (ConfirmedFinding finding : cell.findings()) {
            for (Outcome.Sighting sighting : cell.sightings()) {
                if (Signature.of(sighting.violation()).equals(Signature.of(finding.violation()))) {
                    String name = name(finding) + (sighting.plan().equals(finding.plan()) ? "" : ", also by " + step);
                    runs.computeIfAbsent(name, first -> run(finding, sighting));
                    names.add(name);
                }
            }
        }
        List<String> kinds =
                cell.findings().stream().map(ConfirmedFinding::kind).distinct().toList();
        return new Report.Cell(step.subject(), step.action(), cell.struck(), cell.safe(), kinds, names);
    }

    private Run run(ConfirmedFinding finding, Outcome.Sighting trial) {
        List<Timeline.Line> timeline = Timeline.of(trial.trace().entries());
        return new Run(
                trial.plan().toString(),
                timeline,
                List.of(finding(finding, trial.violation(), timeline)),
                List.of(),
                Stores.of(trial, outcome.faultFree(), rules),
                ExplorationText.replay(trial.plan()));
    }

    private Run faultFreeRun() {
        Trace trace = outcome.faultFree();
        List<Timeline.Line> timeline = Timeline.of(trace.entries());
        boolean succeeded =
                trace.accepted() && trace.events(TrialEvent.Broke.class).isEmpty();
        return new Run(
                Plan.NO_FAULTS.toString(),
                timeline,
                outcome.findings().stream()
                        .filter(finding -> finding.plan().size() == 0)
                        .map(finding -> finding(finding, finding.violation(), timeline))
                        .toList(),
                succeeded ? List.of() : ExplorationText.gaps(outcome),
                null,
                null);
    }

    private static Finding finding(ConfirmedFinding finding, Violation violation, List<Timeline.Line> timeline) {
        List<Timeline.Line> witness = timeline.stream()
                .filter(line -> violation.entries().contains(line.seq()))
                .toList();
        return new Finding(
                finding.kind(),
                violation.target(),
                violation.message(),
                witness,
                offending(violation.kind(), witness),
                violation.advice(),
                ExplorationText.allowing(finding).orElse(null));
    }

    /** Where one effect repeats or overwrites another, the first of them was right. */
    private static List<Timeline.Line> offending(Kind kind, List<Timeline.Line> witness) {
        List<Timeline.Line> effects = only(Set.of(Timeline.Kind.EFFECT), witness);
        return CLASHES.contains(kind) && effects.size() > 1
                ? effects.subList(1, effects.size())
                : only(Set.of(Timeline.Kind.EFFECT, Timeline.Kind.CLAIM), witness);
    }

    private static List<Timeline.Line> only(Set<Timeline.Kind> kinds, List<Timeline.Line> lines) {
        return lines.stream().filter(line -> kinds.contains(line.kind())).toList();
    }
}
