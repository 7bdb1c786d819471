package dev.aftermath.check;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The checks of an exploration, put together. */
public final class Checks {

    private Checks() {}

    /** Those that need no baseline, for the runs that are to become one. */
    public static Check<Trace, Violation> standalone(Rules rules) {
        Check<Trace, Violation> all = Check.all(List.of(
                Duplicates.ofIdentities(rules.allowed()),
                new StaleOverwrites(rules.allowed()),
                new ReusedKeys(List.of(), rules.allowed()),
                conduct(rules)));
        return trace -> all.check(trace).filter(rules::reports);
    }

    /** Those that say nothing of the stores. */
    public static Check<Trace, Violation> conduct(Rules rules) {
        Check<Trace, Violation> all = Check.all(List.of(new UnsafeRetries(), new Breakdowns(), new Visibility(rules)));
        return trace -> all.check(trace).filter(rules::reports);
    }

    /** Compares a race between two callers with their serial orders, and with the first caller {@code alone}. */
    public static Check<Trace, Violation> serializability(List<Baseline> orders, Baseline alone, boolean sameRequest) {
        return trace -> {
            List<Baseline> measures = Stream.concat(orders.stream(), Stream.of(alone))
                    .map(order -> order.forTrial(trace))
                    .toList();
            Rules rules = measures.get(0).rules();
            return new Serializability(measures, sameRequest, rules)
                    .check(trace)
                    .filter(rules::reports);
        };
    }

    /** Those that compare a trial with the baseline. */
    public static Check<Trace, Violation> claims(Baseline baseline) {
        return trace -> new Claims(baseline.forTrial(trace)).check(trace).filter(baseline.rules()::reports);
    }

    /** Says which places can't be judged, because the fault-free runs don't agree on them. */
    public static Result<Violation> steadiness(Baseline baseline) {
        return Result.unknown(baseline.unsteadyPlaces().stream()
                .map(place ->
                        "The fault-free runs don't all change as many records of " + place + ", so it can't be judged."
                                + " Use trial.id() for what must be unique, and restore the rest in beforeEach(...)."
                                + Visibility.acceptance(place))
                .toList());
    }

    /** A stale write leaves a wrong value, and that is one problem. */
    public static Result<Violation> withoutEchoes(Result<Violation> result) {
        Set<String> stale = result.violations().stream()
                .filter(violation -> violation.kind() == Kind.STALE_OVERWRITE)
                .map(Violation::target)
                .collect(toSet());
        return result.filter(violation -> violation.kind() != Kind.WRONG_STATE || !stale.contains(violation.target()));
    }
}
