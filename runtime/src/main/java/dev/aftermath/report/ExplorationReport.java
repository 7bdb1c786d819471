package dev.aftermath.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    private ExplorationReport() {}

    public static Report of(String title, Outcome outcome, Rules rules) {
        Map<String, Run> runs = new LinkedHashMap<>();
        Map<ConfirmedFinding, String> names = new HashMap<>();
        for (ConfirmedFinding finding : outcome.findings()) {
            String name = (runs.size() + 1) + ". " + (finding.flaky() ? "flaky " : "") + finding.kind() + " at "
                    + finding.target();
            names.put(finding, name);
            runs.put(name, run(finding));
        }
        runs.put("fault-free", faultFreeRun(outcome));
        List<Report.Cell> grid = new ArrayList<>();
        outcome.grid()
                .forEach((step, cell) -> grid.add(new Report.Cell(
                        step.subject(),
                        step.action(),
                        cell.struck(),
                        outcome.findings().isEmpty(),
                        cell.findings().stream()
                                .map(ConfirmedFinding::kind)
                                .distinct()
                                .toList(),
                        cell.findings().stream().map(names::get).toList())));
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

    private static Run run(ConfirmedFinding finding) {
        List<Timeline.Line> timeline = Timeline.of(finding.trace().entries());
        return new Run(
                finding.plan().toString(),
                timeline,
                List.of(finding(finding, timeline)),
                List.of(),
                ExplorationText.replay(finding.plan()));
    }

    private static Run faultFreeRun(Outcome outcome) {
        Trace trace = outcome.faultFree();
        List<Timeline.Line> timeline = Timeline.of(trace.entries());
        boolean succeeded =
                trace.accepted() && trace.events(TrialEvent.Broke.class).isEmpty();
        return new Run(
                Plan.NO_FAULTS.toString(),
                timeline,
                outcome.findings().stream()
                        .filter(finding -> finding.plan().size() == 0)
                        .map(finding -> finding(finding, timeline))
                        .toList(),
                succeeded ? List.of() : ExplorationText.gaps(outcome),
                null);
    }

    private static Finding finding(ConfirmedFinding finding, List<Timeline.Line> timeline) {
        Violation violation = finding.violation();
        List<Timeline.Line> witness = timeline.stream()
                .filter(line -> violation.entries().contains(line.seq()))
                .toList();
        return new Finding(
                finding.kind(),
                finding.target(),
                violation.message(),
                witness,
                offending(violation.kind(), witness),
                violation.advice(),
                ExplorationText.allowing(finding).orElse(null));
    }

    /** Where one effect repeats or overwrites another, the first of them was right. */
    private static List<Timeline.Line> offending(Kind kind, List<Timeline.Line> witness) {
        List<Timeline.Line> deeds = witness.stream()
                .filter(line -> line.kind() == Timeline.Kind.EFFECT || line.kind() == Timeline.Kind.CLAIM)
                .toList();
        boolean firstIsRight = deeds.size() > 1 && (kind == Kind.DUPLICATE_EFFECT || kind == Kind.STALE_OVERWRITE);
        return firstIsRight ? deeds.subList(1, deeds.size()) : deeds;
    }
}
