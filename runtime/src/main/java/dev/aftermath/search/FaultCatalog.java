package dev.aftermath.search;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import dev.aftermath.trial.Rival;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What to try.
 *
 * @param offers the faults for one call of a trial
 * @param steps the words of the steps that are no faults
 */
public record FaultCatalog(BiFunction<Attempt, Trace, List<PlannedFault>> offers, Set<String> steps) {

    private static final Set<String> ASKING_TWICE = Set.of(Plan.AfterClaim.REPEATS.word(), Rival.OVERLAPS);
    private static final List<String> STEPS = Stream.concat(
                    Stream.of(Rival.OVERLAPS, Rival.RACES),
                    Stream.of(Plan.AfterClaim.values()).map(Plan.Step::word))
            .toList();
    private static final Set<String> WORDS_WITH_A_CODE =
            Set.of("responds-with", "commits-then-responds-with", "fails-with");

    /** What each call's protocol suggests. A fault that lasts is for the first attempt of a call that the caller waits for. */
    public static FaultCatalog standard(boolean callerAsksTwice) {
        Map<String, PlannedFault> parsed = new HashMap<>();
        return new FaultCatalog(
                (call, trace) -> suggested(call, trace)
                        .map(word -> parsed.computeIfAbsent(word, PlannedFault::parse))
                        .filter(fault -> fault.fits(call.name())
                                && (fault.retries() == null || (call.tries() == 1 && call.awaited())))
                        .toList(),
                STEPS.stream()
                        .filter(word -> callerAsksTwice || !ASKING_TWICE.contains(word))
                        .collect(toSet()));
    }

    private static Stream<String> suggested(Attempt call, Trace trace) {
        CallSemantics semantics = call.semantics();
        Stream<String> afterEarlierFaults = trace.attempts().stream()
                .filter(earlier -> call.write()
                        && earlier.fault() != null
                        && earlier.sent() < call.sent()
                        && earlier.statement().equals(call.statement()))
                .flatMap(earlier -> semantics.faultsOnARepeat(call.call(), earlier.call()).stream());
        return Stream.concat(
                        semantics
                                .faults(call.call(), call.write() ? CallSemantics.Role.WRITE : CallSemantics.Role.READ)
                                .stream(),
                        afterEarlierFaults)
                .distinct();
    }

    /** Exactly these actions, on every call. */
    public static FaultCatalog of(String... actionWords) {
        if (actionWords.length == 0) {
            throw new IllegalArgumentException("The menu is empty. Give at least one action, such as loses-reply.");
        }
        List<PlannedFault> faults = faultsIn(actionWords);
        return new FaultCatalog(
                (call, trace) ->
                        faults.stream().filter(fault -> fault.fits(call.name())).toList(),
                stepsIn(actionWords).collect(toSet()));
    }

    /** Adds these actions, on each call that can take them. */
    public FaultCatalog also(Predicate<Plan.Inject> possible, String... actionWords) {
        List<PlannedFault> faults = faultsIn(actionWords);
        return new FaultCatalog(
                (call, trace) -> Stream.concat(
                                offers.apply(call, trace).stream(),
                                faults.stream()
                                        .filter(fault -> fault.fits(call.name())
                                                && possible.test(new Plan.Inject(fault, call.name()))))
                        .distinct()
                        .toList(),
                Stream.concat(steps.stream(), stepsIn(actionWords)).collect(toSet()));
    }

    /** Leaves out these items, and each that holds one of them. An action's bare word stands for it with any status or code. */
    public FaultCatalog without(String... actionWords) {
        Set<String> unwanted = Stream.of(actionWords)
                .map(String::strip)
                .map(word -> WORDS_WITH_A_CODE.contains(word) || STEPS.contains(word)
                        ? word
                        : PlannedFault.parse(word).toString())
                .collect(toSet());
        return new FaultCatalog(
                (call, trace) -> offers.apply(call, trace).stream()
                        .filter(fault -> fault.names().noneMatch(unwanted::contains))
                        .toList(),
                steps.stream().filter(word -> !unwanted.contains(word)).collect(toSet()));
    }

    private static Stream<String> stepsIn(String... actionWords) {
        return Arrays.stream(actionWords).map(String::strip).filter(STEPS::contains);
    }

    boolean has(Plan.Step step) {
        return steps.contains(step.word());
    }

    /** Those of the words that act on a call. */
    public static List<PlannedFault> faultsIn(String... actionWords) {
        return Arrays.stream(actionWords)
                .filter(word -> !STEPS.contains(word.strip()))
                .map(PlannedFault::parse)
                .distinct()
                .toList();
    }
}
