package dev.aftermath.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Shrinks a failing list, be it a scenario's tokens or a plan's faults. It deletes one item at a time, keeps a
 * deletion only when the same failure remains, and starts over after each one that it keeps.
 */
public final class Reducer {

    /** Runs a list of items, and says whether the failure being reduced is there: that one, not just any. */
    @FunctionalInterface
    public interface Probe<T> {
        Verdict run(List<T> items);
    }

    /** What a run showed, with its reason in a few words for the report. */
    public record Verdict(boolean reproduced, String reason) {

        public static Verdict reproduced(String reason) {
            return new Verdict(true, reason);
        }

        public static Verdict lost(String reason) {
            return new Verdict(false, reason);
        }
    }

    private Reducer() {}

    /**
     * Deletes what it can from {@code items}.
     *
     * @param deletable which items may go; the others stay, in their order
     * @param budget the most runs of the probe, the first of which checks the whole list
     * @param probe a run that throws never counts as the failure
     */
    public static <T> Reduction<T> reduce(List<T> items, Predicate<? super T> deletable, int budget, Probe<T> probe) {
        if (budget < 1) {
            throw new IllegalArgumentException("A reduction needs a budget of at least 1 run, but got " + budget + ".");
        }
        List<T> kept = List.copyOf(items);
        Verdict baseline = run(probe, kept);
        if (!baseline.reproduced()) {
            return new Reduction<>(Reduction.Stop.NOT_REPRODUCED, kept, baseline, List.of());
        }
        List<Reduction.Deletion<T>> tried = new ArrayList<>();
        int next = 0;
        while (next < kept.size()) {
            if (!deletable.test(kept.get(next))) {
                next++;
                continue;
            }
            if (1 + tried.size() == budget) {
                return new Reduction<>(Reduction.Stop.BUDGET_EXHAUSTED, kept, baseline, tried);
            }
            List<T> smaller = new ArrayList<>(kept);
            T deleted = smaller.remove(next);
            Verdict verdict = run(probe, List.copyOf(smaller));
            tried.add(new Reduction.Deletion<>(deleted, verdict));
            if (verdict.reproduced()) {
                // An item that was needed may not be now, so the sweep starts over.
                kept = smaller;
                next = 0;
            } else {
                next++;
            }
        }
        return new Reduction<>(Reduction.Stop.MINIMAL, kept, baseline, tried);
    }

    private static <T> Verdict run(Probe<T> probe, List<T> items) {
        try {
            return probe.run(items);
        } catch (RuntimeException thrown) {
            return Verdict.lost("The run threw " + thrown);
        }
    }
}
