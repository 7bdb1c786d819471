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
import dev.aftermath.history.Gate;
import dev.aftermath.history.RunId;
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
 *   <li>A race or a crash is tried with a fault only on a call that the other has caused. A race is also tried with a fault
 *       on the held caller's next write, where the application doesn't just absorb that.
 * </ul>
 */
final class Pruning {

    private static final int ANSWER = -1;

    private final List<String> usual;
    private final Set<List<Object>> cases = new HashSet<>();
    private final Set<List<Object>> absorbedAlone = new HashSet<>();
    private final Set<List<Object>> usualWork;
    private final Set<Plan.Step> failingAlone = new HashSet<>();
    private final Set<Plan.Step> handledAlone = new HashSet<>();
    private long skipped;

    Pruning(Trace faultFree) {
        usual = faultFree.attempts().stream().map(Attempt::statement).toList();
        usualWork = faultFree.attempts().stream().map(Pruning::work).collect(toSet());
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
            if (!result.verdict().violations().isEmpty()) {
                failingAlone.add(parent.plan().steps().get(0));
            } else if (!caused(result.trace()).isEmpty()) {
                handledAlone.add(parent.plan().steps().get(0));
            }
        }
        Set<CallName> caused = caused(result.trace());
        Optional<CallName> next = writeAfterTheRace(parent.plan(), result.trace());
        boolean known = !cases.add(caseOf(parent, result));
        Set<Integer> faulted = places.stream()
                .flatMap(place -> parent.plan().steps().stream().map(step -> placeOf(step, place)))
                .collect(toSet());
        return filter(children, child -> {
            Plan.Step added = child.plan().steps().get(child.plan().size() - 1);
            if (child.plan().size() > 1 && switches(child.plan())) {
                boolean worthIt = added.place()
                                .filter(call -> caused.contains(call)
                                        || (next.equals(Optional.of(call)) && handledAlone.contains(added)))
                                .isPresent()
                        || (added == Plan.AfterClaim.REPEATS && parent.plan().has(Plan.AfterClaim.CRASHES));
                return !known && worthIt && child.plan().steps().stream().noneMatch(failingAlone::contains);
            }
            boolean sameCall = places.filter(place -> faulted.contains(placeOf(added, place)))
                    .isPresent();
            boolean absorbed = parent.plan().size() > 0
                    && places.filter(place -> absorbedAlone.contains(atItsPlace(added, place)))
                            .isPresent();
            return !known && (sameCall || !absorbed);
        });
    }

    /** Whether it has a step that changes who runs, or what comes again. */
    private static boolean switches(Plan plan) {
        return plan.steps().stream()
                .anyMatch(step -> !(step instanceof Plan.Inject) && step != Plan.AfterClaim.REPEATS);
    }

    /** The calls that a fault-free run doesn't make, such as compensations and retries that are left for later. A rollback is none. */
    private Set<CallName> caused(Trace trace) {
        return trace.attempts().stream()
                .filter(call ->
                        !usualWork.contains(work(call)) && !call.semantics().rollsBack(call.call()))
                .map(Attempt::name)
                .collect(toSet());
    }

    private static List<Object> work(Attempt call) {
        return List.of(call.statement(), call.awaited());
    }

    private static Optional<CallName> writeAfterTheRace(Plan plan, Trace trace) {
        return plan.race()
                .filter(race -> race.stage() == Gate.Stage.REPLY)
                .flatMap(race -> trace.attempts().stream()
                        .filter(call -> call.name().run().equals(race.call().run()))
                        .dropWhile(call -> !call.name().equals(race.call()))
                        .skip(1)
                        .findFirst()
                        .filter(Attempt::write)
                        .map(Attempt::name));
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
        RunId run = RunId.ofCaller(1);
        int next = 0;
        for (Attempt call : trace.attempts()) {
            next = call.name().run().equals(run) ? next : 0;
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
                branch.plan().steps().stream()
                        .filter(step -> !(step instanceof Plan.Inject))
                        .toList(),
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
