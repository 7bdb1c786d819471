package dev.aftermath.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An exploration's result, for the viewer: the grid of calls against faults, and each finding beside the fault-free run. */
public final class ExplorationReport {
    record Subject(String id, String title, String description) implements Report.Subject {}

    record Run(String variant, List<Timeline.Line> timeline, List<Finding> violations) implements Report.Run {
        @Override
        public boolean passed() {
            return violations.isEmpty();
        }
    }

    /** A violation, with the lines of the timeline that show it. */
    record Finding(@JsonProperty("class") String kind, String service, String message, List<Timeline.Line> witness) {}

    private ExplorationReport() {}

    public static Report of(String title, Outcome outcome, Rules rules) {
        Map<String, Run> runs = new LinkedHashMap<>();
        Map<ConfirmedFinding, String> names = new HashMap<>();
        for (ConfirmedFinding finding : outcome.findings()) {
            String name = (runs.size() + 1) + ". " + (finding.flaky() ? "flaky " : "") + finding.kind() + " at "
                    + finding.target();
            names.put(finding, name);
            runs.put(name, run(finding.plan(), finding.trace(), List.of(finding.violation())));
        }
        runs.put(
                "fault-free",
                run(
                        Plan.NO_FAULTS,
                        outcome.faultFree(),
                        outcome.findings().stream()
                                .filter(finding -> finding.plan().size() == 0)
                                .map(ConfirmedFinding::violation)
                                .toList()));
        List<Report.Cell> grid = new ArrayList<>();
        outcome.grid()
                .forEach((step, cell) -> grid.add(new Report.Cell(
                        step.subject(),
                        step.action(),
                        cell.struck(),
                        cell.findings().stream()
                                .map(ConfirmedFinding::kind)
                                .distinct()
                                .toList(),
                        cell.findings().isEmpty()
                                ? null
                                : names.get(cell.findings().get(0)))));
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

    private static Run run(Plan plan, Trace trace, List<Violation> violations) {
        List<Timeline.Line> timeline = Timeline.of(trace.entries());
        return new Run(
                plan.toString(),
                timeline,
                violations.stream()
                        .map(violation -> new Finding(
                                violation.kind().word(),
                                violation.target(),
                                violation.message(),
                                timeline.stream()
                                        .filter(line -> violation.entries().contains(line.seq()))
                                        .toList()))
                        .toList());
    }
}
