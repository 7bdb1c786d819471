package dev.aftermath.report;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.trial.Rival;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A trial in numbered lines: the calls, each with its fault and reply, the changes, and the claims between them. */
public final class Story {

    private static final int MAX_LINES_IN_FULL = 14;
    private static final int LINES_AT_EACH_END = 2;
    private static final int MAX_LINES_OF_A_SORT = 6;

    /** A long story keeps the first lines of each sort but the last. */
    public enum Sort {
        FAULT,
        CLAIM,
        WITNESS,
        CHANGE,
        ROUTINE
    }

    /**
     * One line. The numbers have a gap where a long story leaves lines out.
     *
     * @param actor null where it befalls everybody, as a crash does
     */
    public record Line(int number, long tick, @Nullable Party actor, String text, Sort sort) {}

    private Story() {}

    /** {@code witness} has the sequence numbers of the entries that show a finding. */
    static List<String> of(Trace trace, List<Long> witness) {
        boolean hasLanes = hasSeveralActors(trace);
        List<String> texts = new ArrayList<>();
        int last = 0;
        for (Line line : lines(trace, witness)) {
            if (line.number() > last + 1) {
                texts.add("...");
            }
            last = line.number();
            texts.add(last + ". " + (hasLanes ? lane(line.actor()) : "") + line.text());
        }
        return texts;
    }

    public static List<Line> lines(Trace trace, List<Long> witness) {
        Map<Long, Attempt> calls = trace.attempts().stream().collect(Collectors.toMap(Attempt::sent, call -> call));
        Set<Long> evidence = Set.copyOf(witness);
        Set<String> faults = new HashSet<>();
        List<Line> lines = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            Attempt call = calls.get(entry.seq());
            boolean shows = evidence.contains(entry.seq());
            int number = lines.size() + 1;
            long tick = entry.tick();
            if (call != null) {
                Party actor = call.name().run().party();
                boolean firstStrike = call.fault() != null && faults.add(actor + told(call));
                lines.add(new Line(
                        number,
                        tick,
                        actor,
                        told(call),
                        firstStrike ? Sort.FAULT : shows ? Sort.WITNESS : Sort.ROUTINE));
            } else if (entry.event() instanceof RecordChange change) {
                lines.add(new Line(
                        number, tick, trace.partyOf(change), told(change), shows ? Sort.WITNESS : Sort.CHANGE));
            } else if (entry.event() instanceof TrialEvent.Claimed claimed) {
                lines.add(new Line(number, tick, claimed.run().party(), told(claimed), Sort.CLAIM));
            } else if (entry.event() instanceof TrialEvent.Taken step) {
                lines.add(new Line(number, tick, null, step.story() + " [fault: " + step.action() + "]", Sort.FAULT));
            } else if (entry.event() instanceof TrialEvent.Noted note) {
                lines.add(new Line(number, tick, null, note.story(), Sort.FAULT));
            }
        }
        return shortened(lines, hasSeveralActors(trace) ? 2 * MAX_LINES_IN_FULL : MAX_LINES_IN_FULL);
    }

    /** Whether anybody ran beside the caller, so that each line must say whose it is. */
    static boolean hasSeveralActors(Trace trace) {
        return trace.events(TrialEvent.Claimed.class).stream()
                        .anyMatch(claim -> claim.run().party() != Party.CALLER)
                || trace.events(TrialEvent.Taken.class).stream().anyMatch(Story::isRace);
    }

    static boolean isRace(TrialEvent.Taken step) {
        return step.action().startsWith(Rival.RACES) || step.action().startsWith(Rival.OVERLAPS);
    }

    /** The others' lines are set in, so that the caller's own stand in a column. */
    private static String lane(@Nullable Party party) {
        return party == null ? "" : (party == Party.CALLER ? "" : "        ") + party.label() + " | ";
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
        return (claimed.run().party() == Party.WEBHOOK ? "the sender" : "the caller") + " is told " + claimed.claim()
                + (refused && claimed.status() != 0 ? " (" + claimed.status() + ")" : "");
    }

    private static List<Line> shortened(List<Line> story, int mostInFull) {
        Map<Sort, Integer> seen = new EnumMap<>(Sort.class);
        List<Line> lines = new ArrayList<>();
        List<Line> skipped = new ArrayList<>();
        for (int i = 0; i < story.size(); i++) {
            Line line = story.get(i);
            boolean decisive =
                    line.sort() != Sort.ROUTINE && seen.merge(line.sort(), 1, Integer::sum) <= MAX_LINES_OF_A_SORT;
            boolean followsAFault = i > 0 && story.get(i - 1).sort() == Sort.FAULT && lines.contains(story.get(i - 1));
            if (decisive
                    || followsAFault
                    || story.size() <= mostInFull
                    || Math.min(i, story.size() - 1 - i) < LINES_AT_EACH_END) {
                lines.addAll(skipped.size() > 1 ? List.of() : skipped);
                skipped.clear();
                lines.add(line);
            } else {
                skipped.add(line);
            }
        }
        return lines;
    }
}
