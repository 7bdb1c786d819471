package dev.aftermath.report;

import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Entry;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An exploration's result, for the viewer: the grid of calls against faults, and each finding beside the fault-free run. */
public final class ExplorationReport {
    private ExplorationReport() {}

    public static Report of(String title, Outcome outcome, Rules rules) {
        Map<String, Report.Run> runs = new LinkedHashMap<>();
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
                new Report.Subject("explore", title, ExplorationText.coverage(outcome, rules)),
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
                                violation.kind().word(),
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
        if (entry.event() instanceof TrialEvent.Unheard) {
            return Optional.of(
                    Timeline.Line.of(entry, Timeline.Kind.NOTE, null, "The caller never hears that, and asks again."));
        }
        if (entry.event() instanceof TrialEvent.Unresolved) {
            return Optional.of(
                    Timeline.Line.of(entry, Timeline.Kind.NOTE, null, "The caller gives up, with no definite answer."));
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
