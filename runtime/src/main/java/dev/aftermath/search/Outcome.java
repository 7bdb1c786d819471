package dev.aftermath.search;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a search found.
 *
 * @param gaps why it is incomplete, each in a sentence or two
 * @param grid each fault that was tried on each call
 * @param spared the targets that were called, and never faulted
 * @param deeper whether plans with more faults exist
 * @param blindSpots the calls and effects that it had no way to see
 */
public record Outcome(
        Scope scope,
        Rules rules,
        Trace faultFree,
        int trials,
        List<Discovery> findings,
        List<String> gaps,
        Map<Plan.Step, Cell> grid,
        Set<String> spared,
        boolean deeper,
        List<String> blindSpots) {
    /** What came of adding one fault to a plan, over all the plans that it was added to. */
    public record Cell(boolean struck, List<Discovery> findings) {}

    public Outcome blindTo(List<String> spots) {
        return new Outcome(scope, rules, faultFree, trials, findings, gaps, grid, spared, deeper, spots);
    }

    public boolean complete() {
        return gaps.isEmpty();
    }

    public boolean safe() {
        return complete() && findings.isEmpty();
    }
}
