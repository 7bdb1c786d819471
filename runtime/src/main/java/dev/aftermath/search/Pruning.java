package dev.aftermath.search;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.TrialResult;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/**
 * Skips the plans that can show nothing new. A further fault is worth a trial only where an earlier one changed something.
 *
 * <ul>
 *   <li>Plans that lead to the same changes, claims and later calls are one case, and only the first is extended.
 *   <li>A fault is absorbed where the application just retries or gives up, and its calls stay the usual ones. Two absorbed
 *       faults are tried together only on one call.
 * </ul>
 */
final class Pruning {

    private static final int ANSWER = -1;

    private final List<String> usual;
    private final Set<List<Object>> cases = new HashSet<>();
    private final Set<List<Object>> absorbedAlone = new HashSet<>();
    private long skipped;

    Pruning(Trace faultFree) {
        usual = faultFree.attempts().stream().map(Attempt::statement).toList();
    }

    long skipped() {
        return skipped;
    }

    /** Those children of a plan that are worth a trial. Each is weighed only when its turn comes, after all smaller plans. */
    Iterator<Branch> select(Branch parent, TrialResult result, Iterator<Branch> children) {
        Optional<Map<CallName, Integer>> places =
                result.verdict().violations().isEmpty() ? placesIn(result.trace()) : Optional.empty();
        if (parent.plan().size() == 1) {
            places.ifPresent(
                    place -> absorbedAlone.add(atItsPlace(parent.plan().steps().get(0), place)));
        }
        boolean known = !cases.add(caseOf(parent, result));
        Set<Integer> faulted = places.stream()
                .flatMap(place -> parent.plan().steps().stream().map(step -> placeOf(step, place)))
                .collect(toSet());
        return filter(children, child -> {
            Plan.Step added = child.plan().steps().get(child.plan().size() - 1);
            boolean sameCall = places.filter(place -> faulted.contains(placeOf(added, place)))
                    .isPresent();
            boolean absorbed = parent.plan().size() > 0
                    && places.filter(place -> absorbedAlone.contains(atItsPlace(added, place)))
                            .isPresent();
            return !known && (sameCall || !absorbed);
        });
    }

    private Iterator<Branch> filter(Iterator<Branch> children, Predicate<Branch> wanted) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(children, Spliterator.ORDERED), false)
                .filter(child -> {
                    boolean kept = wanted.test(child);
                    skipped += kept ? 0 : 1;
                    return kept;
                })
                .iterator();
    }

    private static int placeOf(Plan.Step step, Map<CallName, Integer> places) {
        return step instanceof Plan.Inject inject ? places.getOrDefault(inject.call(), ANSWER) : ANSWER;
    }

    private static List<Object> atItsPlace(Plan.Step step, Map<CallName, Integer> places) {
        return List.of(step.action(), placeOf(step, places));
    }

    /** Which of the usual calls each call is. Nothing unless every run makes just those, in order, and the last one makes them all. */
    private Optional<Map<CallName, Integer>> placesIn(Trace trace) {
        Map<CallName, Integer> places = new HashMap<>();
        int run = 1;
        int next = 0;
        for (Attempt call : trace.attempts()) {
            next = call.name().run() == run ? next : 0;
            run = call.name().run();
            if (!call.awaited() || next == usual.size() || !usual.get(next).equals(call.statement())) {
                return Optional.empty();
            }
            places.put(call.name(), next);
            next += call.failed() ? 0 : 1;
        }
        return next == usual.size() && trace.accepted() ? Optional.of(places) : Optional.empty();
    }

    /** All that a further fault could depend on, as far as it can be seen. Background work comes in any order. */
    private static List<Object> caseOf(Branch branch, TrialResult result) {
        Trace trace = result.trace();
        Map<CallRecord, CallName> names = trace.attempts().stream().collect(toMap(Attempt::call, Attempt::name));
        return List.of(
                branch.plan().size(),
                branch.plan().repeats(),
                result.signatures(),
                trace.events(TrialEvent.Claimed.class),
                trace.attempts().stream()
                        .filter(call -> !branch.spared().contains(call.name()) && call.fault() == null)
                        .map(call -> List.of(call.name(), call.tries() > 1))
                        .collect(toSet()),
                trace.changes().stream()
                        .map(change -> List.of(
                                String.valueOf(names.get(change.cause())),
                                change.awaited(),
                                change.effect().kind(),
                                change.effect().resource(),
                                words(change.effect().after())))
                        .collect(groupingBy(change -> change, counting())));
    }

    /** The values of a record that tell a status, and can't be ids, times or amounts. */
    private static List<String> words(JsonNode record) {
        return Values.of(record).entrySet().stream()
                .filter(field -> Values.isStatus(field.getKey(), field.getValue()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
