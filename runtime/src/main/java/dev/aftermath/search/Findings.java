package dev.aftermath.search;

import static java.util.Objects.requireNonNull;

import dev.aftermath.check.Violation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns violations into findings: one per signature, confirmed by a second run and reduced. */
final class Findings {
    private static final int REDUCTION_BUDGET = 100;

    /** Runs a plan, and gives what it violates. */
    interface Rerun {
        List<Discovery> run(Plan plan);
    }

    private final Map<Signature, Discovery> kept = new LinkedHashMap<>();

    /** Confirms a suspect and, if {@code reduce}, shrinks its plan. A confirmed finding replaces a flaky one. */
    void investigate(Discovery suspect, boolean reduce, Rerun rerun) {
        Signature signature = Signature.of(suspect.violation());
        Map<List<Plan.Step>, Discovery> shown = new HashMap<>();
        Reduction<Plan.Step> reduction = Reducer.reduce(
                suspect.faults().steps(), step -> reduce && suspect.faultCount() > 1, REDUCTION_BUDGET, steps -> {
                    Optional<Discovery> again = steps.isEmpty() && suspect.faultCount() > 0
                            ? Optional.empty()
                            : rerun.run(new Plan(steps)).stream()
                                    .filter(found ->
                                            Signature.of(found.violation()).equals(signature))
                                    .findFirst();
                    again.ifPresent(found -> shown.put(steps, found));
                    return new Reducer.Verdict(again.isPresent(), suspect.kind());
                });
        if (reduction.stop() == Reduction.Stop.NOT_REPRODUCED) {
            kept.putIfAbsent(signature, new Discovery(suspect.violation(), suspect.faults(), suspect.trace(), true));
        } else {
            keep(requireNonNull(shown.get(reduction.remaining())));
        }
    }

    void keep(Discovery finding) {
        kept.put(Signature.of(finding.violation()), finding);
    }

    boolean isNew(Violation violation) {
        return !confirmed().contains(Signature.of(violation));
    }

    Set<Signature> confirmed() {
        return kept.entrySet().stream()
                .filter(finding -> !finding.getValue().flaky())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    List<Discovery> matching(Predicate<Signature> wanted) {
        return kept.entrySet().stream()
                .filter(finding -> wanted.test(finding.getKey()))
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparing(Discovery::flaky).thenComparing(Discovery::faultCount))
                .toList();
    }
}
