package dev.aftermath.search;

import dev.aftermath.check.Signature;
import dev.aftermath.check.Violation;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.TrialResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Collects what came of each step that was added to a plan. */
final class Grid {

    // Each holds a whole history.
    private static final int MAX_SIGHTINGS = 200;

    private static final class Tally {
        final Set<Signature> shown = new HashSet<>();
        final List<Outcome.Sighting> sightings = new ArrayList<>();
        boolean struck;
        boolean safe = true;
    }

    private final Map<Plan.Step, Tally> tallies = new LinkedHashMap<>();
    private int sightings;

    void noteMiss(Plan plan) {
        tallyOfLastStep(plan);
    }

    void noteStrike(Branch branch, TrialResult result) {
        Tally tally = tallyOfLastStep(branch.plan());
        tally.struck = true;
        tally.safe &= result.verdict().violations().isEmpty()
                && result.verdict().unknowns().isEmpty();
        for (Violation violation : result.verdict().violations()) {
            Signature signature = Signature.of(violation);
            if (!branch.inherited().contains(signature) && tally.shown.add(signature) && sightings++ < MAX_SIGHTINGS) {
                tally.sightings.add(new Outcome.Sighting(violation, branch.plan(), result.trace()));
            }
        }
    }

    private Tally tallyOfLastStep(Plan plan) {
        return tallies.computeIfAbsent(plan.steps().get(plan.size() - 1), first -> new Tally());
    }

    /** The first step that was tried, unless any has struck. */
    Optional<Plan.Step> firstIfNoneStruck() {
        return tallies.values().stream().anyMatch(tally -> tally.struck)
                ? Optional.empty()
                : tallies.keySet().stream().findFirst();
    }

    Map<Plan.Step, Outcome.Cell> cells(Findings findings) {
        Map<Plan.Step, Outcome.Cell> cells = new LinkedHashMap<>();
        tallies.forEach((step, tally) -> cells.put(
                step,
                new Outcome.Cell(
                        tally.struck,
                        tally.struck && tally.safe,
                        findings.matching(tally.shown::contains),
                        List.copyOf(tally.sightings))));
        return cells;
    }
}
