package dev.aftermath.check;

import java.util.List;

/** The checks of an exploration, put together. */
public final class Checks {

    private Checks() {}

    /** Those that need no baseline, for the runs that are to become one. */
    public static Check<Trace> standalone(Rules rules) {
        Check<Trace> all = Check.all(List.of(
                Duplicates.ofIdentities(rules.allowed()),
                new StaleOverwrites(rules.allowed()),
                new ReusedKeys(List.of(), rules.allowed()),
                new UnsafeRetries(),
                new Breakdowns(),
                new Visibility(rules)));
        return trace -> all.check(trace).without(rules.ignored());
    }

    /** Those that compare a trial with the baseline. */
    public static Check<Trace> claims(Baseline baseline) {
        return trace ->
                new Claims(baseline).check(trace).without(baseline.rules().ignored());
    }

    /** Says which places can't be judged, because the fault-free runs don't agree on them. */
    public static Result steadiness(Baseline baseline) {
        return Result.unknown(baseline.unsteadyPlaces().stream()
                .map(place ->
                        "The fault-free runs don't all change as many records of " + place + ", so it can't be judged."
                                + " Use trial.id() for what must be unique, and restore the rest in beforeEach(...)."
                                + Visibility.acceptance(place))
                .toList());
    }
}
