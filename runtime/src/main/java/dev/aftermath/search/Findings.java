package dev.aftermath.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.TrialResult;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns violations into findings: one per signature, confirmed by a second run and reduced. */
final class Findings {

    private static final int REDUCTION_BUDGET = 100;

    private final Map<Signature, ConfirmedFinding> kept = new LinkedHashMap<>();
    private final Map<Signature, Set<String>> places = new HashMap<>();

    /**
     * Confirms a violation and, if {@code reduce}, shrinks its plan. A confirmed finding replaces a flaky one.
     *
     * @param rerun gives nothing where a step of the plan didn't strike
     */
    void investigate(
            Violation suspect, Plan plan, Trace trace, boolean reduce, Function<Plan, Optional<TrialResult>> rerun) {
        Signature signature = Signature.of(suspect);
        Map<List<Plan.Step>, ConfirmedFinding> shown = new HashMap<>();
        Reduction<Plan.Step> reduction =
                Reducer.reduce(plan.steps(), step -> reduce && plan.size() > 1, REDUCTION_BUDGET, steps -> {
                    Plan smaller = new Plan(steps);
                    Optional<ConfirmedFinding> again = steps.isEmpty()
                            ? Optional.empty()
                            : rerun.apply(smaller)
                                    .flatMap(result -> result.verdict().violations().stream()
                                            .filter(violation ->
                                                    Signature.of(violation).equals(signature))
                                            .map(violation -> new ConfirmedFinding(
                                                    violation, smaller, result.trace(), false, List.of()))
                                            .findFirst());
                    again.ifPresent(found -> shown.put(steps, found));
                    return new Reducer.Verdict(again.isPresent(), suspect.kind().word());
                });
        if (reduction.stop() == Reduction.Stop.NOT_REPRODUCED) {
            kept.putIfAbsent(signature, new ConfirmedFinding(suspect, plan, trace, true, List.of()));
        } else {
            kept.put(signature, requireNonNull(shown.get(reduction.remaining())));
        }
    }

    /** For what can't be run again. */
    void keep(Violation violation, Plan plan, Trace trace) {
        kept.put(Signature.of(violation), new ConfirmedFinding(violation, plan, trace, false, List.of()));
    }

    /** Notes where a violation is, and tells whether it is the first of its signature to be confirmed. */
    boolean note(Violation violation) {
        places.computeIfAbsent(Signature.of(violation), first -> new LinkedHashSet<>())
                .addAll(violation.places());
        return !confirmed().contains(Signature.of(violation));
    }

    Set<Signature> confirmed() {
        return kept.entrySet().stream()
                .filter(finding -> !finding.getValue().flaky())
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    List<ConfirmedFinding> matching(Predicate<Signature> wanted) {
        return kept.entrySet().stream()
                .filter(finding -> wanted.test(finding.getKey()))
                .map(finding -> {
                    ConfirmedFinding found = finding.getValue();
                    List<String> all = found.violation().places().isEmpty()
                            ? List.of()
                            : List.copyOf(places.getOrDefault(finding.getKey(), Set.of()));
                    return new ConfirmedFinding(found.violation(), found.plan(), found.trace(), found.flaky(), all);
                })
                .sorted(Comparator.comparing(ConfirmedFinding::flaky)
                        .thenComparing(finding -> finding.plan().size()))
                .toList();
    }
}
