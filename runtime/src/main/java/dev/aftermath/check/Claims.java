package dev.aftermath.check;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.Claim;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Holds what the caller was told against what the stores hold. */
record Claims(Baseline baseline) implements Check<Trace, Violation> {

    @Override
    public Result<Violation> check(Trace trace) {
        State state = new State(trace, any -> true, baseline.rules());
        Comparison end = new Comparison(baseline.eventually(), state, baseline.rules());
        List<Difference> differences = baseline.differencesIn(state, end);
        List<Violation> violations = new ArrayList<>();
        differences.stream()
                .filter(difference -> difference.type() == Difference.Type.SURPLUS)
                .forEach(surplus -> violations.add(violation(Kind.DUPLICATE_EFFECT, surplus, surplus.detail(), trace)));
        Claim claim = baseline.meaningOf(trace).orElse(Claim.UNKNOWN);
        boolean mayHaveFailed = claim == Claim.PENDING ? end.showsGivingUp() : isRefusalOfUnknownKind(trace);
        if (claim == Claim.FAILED) {
            violations.addAll(falseFailures(trace, end));
        } else if (claim != Claim.UNKNOWN
                && !(mayHaveFailed && falseFailures(trace, end).isEmpty())) {
            violations.addAll(falseSuccesses(trace, claim, differences));
        }
        return Result.of(
                violations.stream().map(new Advice(baseline, trace)::addedTo).toList());
    }

    /** With no status to go by, a refusal may mean either "already done" or "not done". */
    private static boolean isRefusalOfUnknownKind(Trace trace) {
        return trace.claimed()
                .filter(told -> told.claim() == Claim.FAILED && told.status() == 0)
                .isPresent();
    }

    private Comparison compare(Map<Rules.Place, Expectation> expected, Trace trace, Predicate<Change> counted) {
        return new Comparison(expected, new State(trace, counted, baseline.rules()), baseline.rules());
    }

    private List<Violation> falseSuccesses(Trace trace, Claim claim, List<Difference> atEnd) {
        List<Difference> atClaim = claim == Claim.SUCCEEDED ? shortfallsAtClaim(trace, atEnd) : List.of();
        String claimed = trace.claim().equals(Optional.of(claim))
                ? "Success was claimed"
                : "A repeat was refused as already done";
        Set<String> told = atClaim.stream().map(Difference::target).collect(toSet());
        List<Violation> violations = new ArrayList<>();
        atClaim.forEach(shortfall -> violations.add(
                violation(Kind.FALSE_SUCCESS, shortfall, claimed + " while " + subject(shortfall), trace)));
        for (Difference difference : atEnd) {
            if (isOptional(difference.change()) || told.contains(difference.target())) {
                continue;
            }
            if (difference.isShortfall()) {
                String text = (baseline.isLate(trace)
                                ? "A write landed after the claim, and then "
                                : "Work was left for later, and when the time to settle was up ")
                        + subject(difference);
                violations.add(violation(Kind.MISSING_EFFECT, difference, text, trace));
            } else if (difference.type() == Difference.Type.WRONG) {
                violations.add(violation(
                        Kind.WRONG_STATE,
                        difference,
                        (claim == Claim.PENDING ? "Once the work had settled, " : "After a success, ")
                                + difference.detail(),
                        trace));
            }
        }
        return violations;
    }

    /** Background work may have done the caller's part by then, or have moved on from it. Either way the part is done. */
    private List<Difference> shortfallsAtClaim(Trace trace, List<Difference> atEnd) {
        boolean allAwaited = trace.changes().stream().allMatch(Change::awaited) && !baseline.worksInBackground();
        if (allAwaited) {
            return shortfalls(atEnd);
        }
        Set<String> lacking = shortfalls(
                        compare(baseline.atClaim(), trace, Change::awaited).differences())
                .stream()
                .map(difference -> difference.change().effect().resource())
                .collect(toSet());
        return shortfalls(compare(baseline.atClaim(), trace, change -> change.seq() < trace.claimedAt())
                        .differences())
                .stream()
                .filter(difference ->
                        lacking.contains(difference.change().effect().resource()))
                .toList();
    }

    private List<Difference> shortfalls(List<Difference> differences) {
        return differences.stream()
                .filter(difference -> difference.isShortfall() && !isOptional(difference.change()))
                .toList();
    }

    private List<Violation> falseFailures(Trace trace, Comparison end) {
        return end.leftovers(removed -> !end.showsGivingUp() && wasMissed(removed.last(), trace)).stream()
                .filter(records -> !isOptional(records.get(0).last()))
                .map(records -> Difference.of(
                        Difference.Type.SURPLUS,
                        records.get(0).first(),
                        records.get(0).removed() ? "stays: a record is gone" : "stays",
                        records))
                .map(left -> violation(
                        Kind.FALSE_FAILURE, left, "Failure was claimed, but an effect on " + subject(left), trace))
                .toList();
    }

    /** Whether the application went on after a removal, and refused the request though nothing else failed. */
    private static boolean wasMissed(Change removal, Trace trace) {
        Optional<RunId> lastRun = trace.claimed().map(TrialEvent.Claimed::run);
        List<Attempt> others = trace.attempts().stream()
                .filter(call -> lastRun.equals(Optional.of(call.name().run())) && call.sent() != removal.sent())
                .toList();
        return others.stream().allMatch(call -> call.fault() == null)
                && others.stream().anyMatch(call -> call.sent() > removal.sent());
    }

    private boolean isOptional(Change change) {
        return baseline.rules().optional().contains(change.effect().target());
    }

    private static String subject(Difference difference) {
        return difference.change().effect().resource() + " " + difference.detail();
    }

    private static Violation violation(Kind kind, Difference difference, String text, Trace trace) {
        List<Long> entries = new ArrayList<>(difference.entries());
        if (kind != Kind.DUPLICATE_EFFECT) {
            entries.add(trace.claimedAt());
        }
        return Violation.about(difference.change(), kind, text, entries, difference.places());
    }
}
