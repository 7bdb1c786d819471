package dev.aftermath.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.check.Rules;
import dev.aftermath.redact.Secrets;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.Scope;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.Rival;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An exploration's result, for the terminal. */
public final class ExplorationText {

    private static final int MAX_GAPS = 3;

    private ExplorationText() {}

    /** Each finding's story, the reasons for any gap, what was covered, and where the report is. */
    public static String of(Outcome outcome, Rules rules, Path report) {
        return of(outcome, outcome.findings(), rules, report);
    }

    /** The same, for a page that shows the findings in its own way. */
    public static String withoutStories(Outcome outcome, Rules rules, Path report) {
        return of(outcome, List.of(), rules, report);
    }

    private static String of(Outcome outcome, List<ConfirmedFinding> told, Rules rules, Path report) {
        List<String> lines = new ArrayList<>(List.of(verdict(outcome)));
        told.forEach(finding -> lines.add("\n" + of(finding) + "\n"));
        lines.addAll(gaps(outcome));
        if (outcome.findings().isEmpty() && !outcome.faultFree().accepted()) {
            Story.of(outcome.faultFree(), List.of()).forEach(line -> lines.add("  " + line));
        }
        lines.add(coverage(outcome, rules));
        lines.addAll(outcome.remarks());
        lines.add("Report: " + report);
        return String.join("\n", lines).replace("\n\n\n", "\n\n");
    }

    static String verdict(Outcome outcome) {
        String found = outcome.findings().isEmpty()
                ? "nothing"
                : count(outcome.findings().size(), "problem");
        return "Exploring found " + found + " in " + count(outcome.trials(), "trial")
                + (outcome.complete() ? "." : ", and is incomplete.");
    }

    static List<String> gaps(Outcome outcome) {
        List<String> gaps = new ArrayList<>(outcome.gaps());
        if (gaps.size() > MAX_GAPS) {
            // The last one stays, because it may say why the search stopped.
            gaps.subList(MAX_GAPS - 1, gaps.size() - 1).clear();
            gaps.add("gaps() has " + count(outcome.gaps().size() - MAX_GAPS, "more reason") + ".");
        }
        return gaps;
    }

    static String coverage(Outcome outcome, Rules rules) {
        Scope scope = outcome.scope();
        if (scope.only() != null) {
            return "Covered: only '" + scope.only() + "'.";
        }
        long calls = outcome.grid().keySet().stream()
                .flatMap(step -> step.place().stream())
                .distinct()
                .count();
        List<String> leftOut = new ArrayList<>();
        if (outcome.deeper()) {
            leftOut.add("plans of more than " + count(scope.depth(), "fault"));
        }
        if (outcome.skipped() > 0) {
            leftOut.add(count(outcome.skipped(), "plan") + " that could show nothing new");
        }
        if (scope.shard().count() > 1) {
            leftOut.add(count(scope.shard().count() - 1, "other shard"));
        }
        outcome.spared().forEach(target -> leftOut.add("faults on " + target));
        rules.optional().stream().sorted().forEach(target -> leftOut.add("optional effects on " + target));
        rules.ignored().stream().sorted().forEach(kind -> leftOut.add(kind.word()));
        rules.allowed().given().forEach(place -> leftOut.add(Secrets.typedOperation(place)));
        outcome.fleeting().forEach(call -> leftOut.add(call + " (not in every run)"));
        List<String> words = outcome.grid().entrySet().stream()
                .filter(cell -> cell.getValue().struck() || cell.getKey() instanceof Plan.Inject)
                .map(cell -> cell.getKey().word())
                .distinct()
                .toList();
        Stream.of(Rival.RACES, Plan.AfterClaim.CRASHES.word())
                .filter(word -> !words.contains(word))
                .forEach(leftOut::add);
        String tried = String.join(", ", words);
        return "Covered: " + count(calls, "call") + ", " + count(outcome.trials() - 1, "plan") + ", "
                + (scope.depth() == Integer.MAX_VALUE ? "any depth" : "depth " + scope.depth()) + "."
                + (tried.isEmpty() ? "" : " Tried: " + tried + ".")
                + (leftOut.isEmpty() ? "" : " Left out: " + String.join(", ", leftOut) + ".");
    }

    /** One finding's story, and what to do about it. */
    public static String of(ConfirmedFinding finding) {
        List<String> lines = new ArrayList<>();
        lines.add(finding.kind() + " at " + finding.target() + ", with "
                + steps(finding.plan())
                + (finding.flaky() ? " (flaky: a second run didn't show it)" : ""));
        lines.add(finding.violation().message());
        lines.addAll(Story.of(finding.trace(), finding.violation().entries()));
        finding.violation().state().stream()
                // A summary shows only some fields, so it may miss the very difference that was found.
                .filter(row -> !(row.actual().equals(row.expected())
                        && row.place().equals(finding.violation().resource())))
                .forEach(row -> lines.add("State of " + row.place() + ": " + row.actual()
                        + (row.actual().equals(row.expected())
                                ? ", as one by one"
                                : "; one by one: " + row.expected())));
        lines.add("Next: " + finding.violation().advice());
        allowing(finding).ifPresent(line -> lines.add("If this is meant: " + line));
        lines.add("Replay: " + replay(finding.plan()));
        return String.join("\n  ", lines);
    }

    /** The code that accepts a finding, unless it can never be meant. */
    public static Optional<String> allowing(ConfirmedFinding finding) {
        return Optional.of(finding.places())
                .filter(places -> !places.isEmpty())
                .map(places -> places.stream()
                        .map(ExplorationText::literal)
                        .collect(joining(", ", "explorer.allowing(", ")")));
    }

    static String replay(Plan plan) {
        return "explorer.only(" + literal(plan.toString()) + ")";
    }

    /** A text as Java code. A JSON string is a Java string too. */
    public static String literal(String text) {
        return new TextNode(text).toString();
    }

    private static String steps(Plan plan) {
        if (plan.race().isEmpty() && !plan.crashes()) {
            return count(plan.size(), "fault");
        }
        String step = plan.crashes() ? "a crash" : "a race";
        return plan.size() == 1 ? step : step + " and " + count(plan.size() - 1, "fault");
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
