package dev.aftermath.search;

import dev.aftermath.check.Attempt;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What to try.
 *
 * @param offers the faults for one call
 * @param repeats whether the caller also asks again after a success
 */
public record FaultCatalog(Function<Attempt, List<PlannedFault>> offers, boolean repeats) {

    /** What each call's protocol suggests. A fault that lasts is for the first attempt of a call that the caller waits for. */
    public static FaultCatalog standard(boolean repeats) {
        Map<String, PlannedFault> parsed = new HashMap<>();
        return new FaultCatalog(
                call -> call
                        .semantics()
                        .faults(call.call(), call.write() ? CallSemantics.Role.WRITE : CallSemantics.Role.READ)
                        .stream()
                        .map(word -> parsed.computeIfAbsent(word, PlannedFault::parse))
                        .filter(fault -> fault.fits(call.name())
                                && (fault.retries() == null || (call.tries() == 1 && call.awaited())))
                        .toList(),
                repeats);
    }

    /** Exactly these actions, on every call. */
    public static FaultCatalog of(String... actionWords) {
        if (actionWords.length == 0) {
            throw new IllegalArgumentException("The menu is empty. Give at least one action, such as loses-reply.");
        }
        List<PlannedFault> faults = faultsIn(actionWords);
        return new FaultCatalog(
                call -> faults.stream().filter(fault -> fault.fits(call.name())).toList(),
                Arrays.stream(actionWords).map(String::strip).anyMatch(Plan.Repeat.WORD::equals));
    }

    /** Those of the words that act on a call. */
    public static List<PlannedFault> faultsIn(String... actionWords) {
        return Arrays.stream(actionWords)
                .filter(word -> !word.strip().equals(Plan.Repeat.WORD))
                .map(PlannedFault::parse)
                .distinct()
                .toList();
    }
}
