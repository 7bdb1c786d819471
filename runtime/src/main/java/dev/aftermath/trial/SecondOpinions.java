package dev.aftermath.trial;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Result;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Two fault-free runs can agree by chance: in a second's time stamp, in a duration, or in work that happens to beat the
 * claim. So before a new difference from them counts, more such runs are made, the first with slow replies.
 */
final class SecondOpinions {

    private static final int RUNS = 3;
    private static final int MAX_OPINIONS = 3;
    private static final int MAX_SLOW_CALLS = 10;
    private static final PlannedFault SLOW = PlannedFault.parse("slow:30ms");

    private final Function<Plan, Trace> runner;
    private final Map<List<Object>, Integer> given = new HashMap<>();

    SecondOpinions(Function<Plan, Trace> runner) {
        this.runner = runner;
    }

    /** A baseline with more runs in it, where this verdict, which has only what is not reported yet, calls for them and they can be trusted. */
    Optional<Baseline> on(Trace trace, Result<Violation> verdict, Baseline baseline) {
        boolean isNew = false;
        for (Violation violation : verdict.violations()) {
            isNew |= given.merge(List.of(violation.kind(), violation.places()), 1, Integer::sum) <= MAX_OPINIONS;
        }
        if (!isNew) {
            return Optional.empty();
        }
        Baseline better = baseline;
        for (int i = 0; i < RUNS; i++) {
            Trace run = runner.apply(i == 0 ? slowed(baseline.runs().get(0)) : Plan.NO_FAULTS);
            if (run.claim().equals(Optional.of(baseline.claim())) && !baseline.sharesWrongValue(run, trace)) {
                better = better.and(run);
            }
        }
        return Optional.of(better);
    }

    private static Plan slowed(Trace usual) {
        List<Attempt> writes = usual.attempts().stream()
                .filter(call -> call.write() && call.awaited())
                .toList();
        return new Plan(writes.stream()
                .skip(Math.max(0, writes.size() - MAX_SLOW_CALLS))
                .<Plan.Step>map(call -> new Plan.Inject(SLOW, call.name()))
                .toList());
    }
}
