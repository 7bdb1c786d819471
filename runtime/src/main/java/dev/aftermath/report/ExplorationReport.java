package dev.aftermath.report;

import dev.aftermath.check.Violation;
import dev.aftermath.history.Entry;
import dev.aftermath.search.Discovery;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.Plan;
import dev.aftermath.search.Trace;
import dev.aftermath.search.TrialEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An exploration's result, for the viewer: the grid of calls against faults, and each finding beside the fault-free run. */
public final class ExplorationReport {
    private ExplorationReport() {}

    public static Report of(String title, Outcome outcome) {
        Map<String, Report.Run> runs = new LinkedHashMap<>();
        Map<Discovery, String> names = new HashMap<>();
        for (Discovery finding : outcome.findings()) {
            String name = (runs.size() + 1) + ". " + (finding.flaky() ? "flaky " : "") + finding.kind() + " at "
                    + finding.target();
            names.put(finding, name);
            runs.put(name, run(finding.faults(), finding.trace(), List.of(finding.violation())));
        }
        runs.put(
                "fault-free",
                run(
                        Plan.NO_FAULTS,
                        outcome.faultFree(),
                        outcome.findings().stream()
                                .filter(finding -> finding.faultCount() == 0)
                                .map(Discovery::violation)
                                .toList()));
        List<Report.Cell> grid = new ArrayList<>();
        outcome.grid()
                .forEach((step, cell) -> grid.add(new Report.Cell(
                        step.call().toString(),
                        step.mishap().toString(),
                        cell.struck(),
                        cell.findings().stream().map(Discovery::kind).distinct().toList(),
                        cell.findings().isEmpty()
                                ? null
                                : names.get(cell.findings().get(0)))));
        String summary =
                (ExplorationText.verdict(outcome) + " " + String.join(" ", ExplorationText.gaps(outcome))).strip();
        return new Report(
                new Report.Subject("explore", title, ExplorationText.coverage(outcome)),
                outcome.safe(),
                summary,
                runs,
                grid);
    }

    private static Report.Run run(Plan plan, Trace trace, List<Violation> violations) {
        List<Timeline.Line> timeline = Timeline.of(trace.entries(), ExplorationReport::line);
        return new Report.Run(
                plan.toString(),
                timeline,
                violations.stream()
                        .map(violation -> new Report.Violation(
                                violation.kind(),
                                violation.target(),
                                violation.message(),
                                timeline.stream()
                                        .filter(line -> violation.entries().contains(line.seq()))
                                        .toList()))
                        .toList());
    }

    private static Optional<Timeline.Line> line(Entry entry) {
        if (entry.event() instanceof TrialEvent.Claimed claimed) {
            return Optional.of(Timeline.Line.of(
                    entry, Timeline.Kind.CLAIM, null, "Run " + claimed.run() + " claims " + claimed.claim()));
        }
        if (entry.event() instanceof TrialEvent.Broke broke) {
            return Optional.of(Timeline.Line.of(entry, Timeline.Kind.NOTE, null, broke.message()));
        }
        if (entry.event() instanceof TrialEvent.Unrecovered unrecovered) {
            return Optional.of(
                    Timeline.Line.of(entry, Timeline.Kind.NOTE, null, "No recovery. " + unrecovered.outcome()));
        }
        return Optional.empty();
    }
}
