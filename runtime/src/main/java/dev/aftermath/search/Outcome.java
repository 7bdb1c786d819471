package dev.aftermath.search;

import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.trial.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a search found.
 *
 * @param skipped how many plans were pruned
 * @param gaps why it is incomplete, each in a sentence or two
 * @param grid each step that was added to a plan
 * @param spared the targets that were called, and never faulted
 * @param fleeting the calls that came only in some runs, as around a cache, and so missed some faults or all
 * @param deeper whether plans with more faults exist
 */
public record Outcome(
        Scope scope,
        Trace faultFree,
        int trials,
        long skipped,
        List<ConfirmedFinding> findings,
        List<String> gaps,
        Map<Plan.Step, Cell> grid,
        Set<String> spared,
        Set<String> fleeting,
        boolean deeper,
        List<String> remarks) {

    /**
     * What came of adding one step to a plan, over all the plans that it was added to.
     *
     * @param safe whether all those trials passed
     * @param findings those that the plan didn't show without this step
     * @param sightings the first trial in which it led to each of them, as far as those were kept
     */
    public record Cell(boolean struck, boolean safe, List<ConfirmedFinding> findings, List<Sighting> sightings) {}

    /** A violation as one trial showed it, with no second run to confirm it. */
    public record Sighting(Violation violation, Plan plan, Trace trace) {}

    public boolean complete() {
        return gaps.isEmpty();
    }

    public boolean safe() {
        return complete() && findings.isEmpty();
    }
}
