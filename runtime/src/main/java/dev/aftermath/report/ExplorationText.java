package dev.aftermath.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Entry;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.Secrets;
import dev.aftermath.search.ConfirmedFinding;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.Scope;
import dev.aftermath.trial.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An exploration's result, for the terminal. */
public final class ExplorationText {
    private static final int MAX_STORY_LINES = 10;
    private static final int MAX_GAPS = 3;

    private ExplorationText() {}

    /** Each finding's story, the reasons for any gap, what was covered, and where the report is. */
    public static String of(Outcome outcome, Rules rules, Path report) {
        List<String> lines = new ArrayList<>(List.of(verdict(outcome)));
        outcome.findings().forEach(finding -> lines.add("\n" + of(finding) + "\n"));
        lines.addAll(gaps(outcome));
        if (outcome.findings().isEmpty() && !outcome.faultFree().accepted()) {
            story(outcome.faultFree()).forEach(line -> lines.add("  " + line));
        }
        lines.add(coverage(outcome, rules));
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
            gaps.add(MAX_GAPS - 1, "gaps() has " + count(outcome.gaps().size() - MAX_GAPS, "more reason") + ".");
        }
        return gaps;
    }

    static String coverage(Outcome outcome, Rules rules) {
        Scope scope = outcome.scope();
        if (scope.only() != null) {
            return "Covered: only '" + scope.only() + "'.";
        }
        long calls = outcome.grid().keySet().stream()
                .filter(Plan.Inject.class::isInstance)
                .map(Plan.Step::subject)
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
        leftOut.add("races and crashes");
        String tried = outcome.grid().keySet().stream()
                .map(step -> step.action().split("[: ]", 2)[0])
                .distinct()
                .collect(joining(", "));
        return "Covered: " + count(calls, "call") + ", " + count(outcome.trials() - 1, "plan") + ", "
                + (scope.depth() == Integer.MAX_VALUE ? "any depth" : "depth " + scope.depth()) + "."
                + (tried.isEmpty() ? "" : " Tried: " + tried + ".") + " Left out: " + String.join(", ", leftOut) + ".";
    }

    /** One finding's story, and what to do about it. */
    public static String of(ConfirmedFinding finding) {
        List<String> lines = new ArrayList<>();
        lines.add(finding.kind() + " at " + finding.target() + ", with "
                + count(finding.plan().size(), "fault")
                + (finding.flaky() ? " (flaky: a second run didn't show it)" : ""));
        lines.add(finding.violation().message());
        lines.addAll(story(finding.trace()));
        lines.add("Next: " + finding.violation().advice());
        if (!finding.places().isEmpty()) {
            lines.add("If this is meant: explorer.allowing("
                    + finding.places().stream()
                            .map(place -> new TextNode(place).toString())
                            .collect(joining(", ")) + ")");
        }
        // A JSON string is a Java string too.
        lines.add("Replay: explorer.only(" + new TextNode(finding.plan().toString()) + ")");
        return String.join("\n  ", lines);
    }

    /** The calls, each with its fault, effects and reply, and the claims between them. */
    private static List<String> story(Trace trace) {
        Map<Long, Attempt> bySeq = trace.attempts().stream().collect(Collectors.toMap(Attempt::sent, call -> call));
        List<String> lines = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            Attempt call = bySeq.get(entry.seq());
            if (call != null) {
                lines.add(call.name().target() + " " + call.name().operation() + " -> "
                        + call.semantics().result(call.call())
                        + (call.fault() == null ? "" : " [fault: " + call.fault() + "]"));
            } else if (entry.event() instanceof RecordChange effect) {
                lines.add(effect.target() + " commits: " + effect.kind().name().toLowerCase(Locale.ROOT) + " in "
                        + effect.resource());
            } else if (entry.event() instanceof TrialEvent.Claimed claimed) {
                lines.add("the caller is told " + claimed.claim());
            } else if (entry.event() instanceof TrialEvent.Unheard) {
                lines.add("the caller never hears that, and asks again [fault: " + Plan.Repeat.WORD + "]");
            }
        }
        return shorten(lines);
    }

    private static List<String> shorten(List<String> story) {
        List<String> lines = new ArrayList<>();
        int half = MAX_STORY_LINES / 2;
        for (int i = 0; i < story.size(); i++) {
            // The faults are the point of the story, so each one's first strike stays wherever it is.
            boolean firstStrike = story.get(i).endsWith("]") && story.indexOf(story.get(i)) == i;
            if (i < half || i >= story.size() - half || firstStrike) {
                lines.add((i + 1) + ". " + story.get(i));
            } else if (!lines.get(lines.size() - 1).equals("...")) {
                lines.add("...");
            }
        }
        return lines;
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
