package dev.aftermath.report;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Entry;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A trial in numbered lines: the calls, each with its fault and reply, the changes, and the claims between them. */
final class Story {

    private static final int MAX_LINES_IN_FULL = 14;
    private static final int LINES_AT_EACH_END = 2;
    private static final int MAX_LINES_OF_A_SORT = 6;

    /** A long story keeps the first lines of each sort but the last. */
    private enum Sort {
        FAULT,
        CLAIM,
        WITNESS,
        CHANGE,
        ROUTINE
    }

    private record Line(String text, Sort sort) {}

    private Story() {}

    /** {@code witness} has the sequence numbers of the entries that show a finding. */
    static List<String> of(Trace trace, List<Long> witness) {
        Map<Long, Attempt> calls = trace.attempts().stream().collect(Collectors.toMap(Attempt::sent, call -> call));
        Set<Long> evidence = Set.copyOf(witness);
        Set<String> faults = new HashSet<>();
        List<Line> lines = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            Attempt call = calls.get(entry.seq());
            boolean shows = evidence.contains(entry.seq());
            if (call != null) {
                String text = told(call);
                boolean firstStrike = call.fault() != null && faults.add(text);
                lines.add(new Line(text, firstStrike ? Sort.FAULT : shows ? Sort.WITNESS : Sort.ROUTINE));
            } else if (entry.event() instanceof RecordChange change) {
                lines.add(new Line(told(change), shows ? Sort.WITNESS : Sort.CHANGE));
            } else if (entry.event() instanceof TrialEvent.Claimed claimed) {
                lines.add(new Line(told(claimed), Sort.CLAIM));
            } else if (entry.event() instanceof TrialEvent.Unheard) {
                lines.add(new Line(
                        "the caller never hears that, and asks again [fault: " + Plan.Repeat.WORD + "]", Sort.FAULT));
            }
        }
        return shortened(lines);
    }

    private static String told(Attempt call) {
        return call.statement() + " -> " + call.semantics().result(call.call())
                + (call.fault() == null ? "" : " [fault: " + call.fault() + "]");
    }

    private static String told(RecordChange change) {
        boolean deletes =
                change.kind() == Effect.Kind.CANCEL && !change.origin().is(Origin.Trait.REMOTE);
        return change.target() + " commits: "
                + (deletes ? "delete" : change.kind().name().toLowerCase(Locale.ROOT)) + " in " + change.resource();
    }

    private static String told(TrialEvent.Claimed claimed) {
        boolean refused = claimed.claim() == Claim.FAILED || claimed.claim() == Claim.UNKNOWN;
        return "the caller is told " + claimed.claim()
                + (refused && claimed.status() != 0 ? " (" + claimed.status() + ")" : "");
    }

    private static List<String> shortened(List<Line> story) {
        Map<Sort, Integer> seen = new EnumMap<>(Sort.class);
        List<String> lines = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (int i = 0; i < story.size(); i++) {
            Line line = story.get(i);
            String text = (i + 1) + ". " + line.text();
            boolean decisive =
                    line.sort() != Sort.ROUTINE && seen.merge(line.sort(), 1, Integer::sum) <= MAX_LINES_OF_A_SORT;
            if (decisive
                    || story.size() <= MAX_LINES_IN_FULL
                    || Math.min(i, story.size() - 1 - i) < LINES_AT_EACH_END) {
                lines.addAll(skipped.size() > 1 ? List.of("...") : skipped);
                skipped.clear();
                lines.add(text);
            } else {
                skipped.add(text);
            }
        }
        return lines;
    }
}
