package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Check;
import dev.aftermath.check.DuplicateEffects;
import dev.aftermath.check.RepeatedWrites;
import dev.aftermath.check.StaleOverwrites;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All eight checks, measured against the fault-free run. Each is a pure function of a trial's history. */
public final class Judge {
    private static final String NO_TARGET = "application";

    private final Trace faultFree;
    private final Trace hasty;
    private final Rules rules;
    private final Set<Signature> reported;
    private final Claims claims;
    private final List<Check> effectChecks = new ArrayList<>();

    public Judge(Trace faultFree, Rules rules) {
        this(faultFree, faultFree, rules, Set.of());
    }

    private Judge(Trace faultFree, Trace hasty, Rules rules, Set<Signature> reported) {
        this.faultFree = faultFree;
        this.hasty = hasty;
        this.rules = rules;
        this.reported = reported;
        claims = new Claims(faultFree, hasty, rules);
        effectChecks.addAll(
                List.of(new DuplicateEffects(), RepeatedWrites.beyond(faultFree.entries()), new StaleOverwrites()));
        rules.interchangeable().forEach(group -> effectChecks.add(new DoubleFailovers(group)));
    }

    /** Learns from another fault-free run which work merely happened to beat the claim in the first. */
    Judge seeing(Trace again) {
        boolean hastier = again.claim().equals(faultFree.claim())
                && Claims.awaitedEffects(again).size()
                        < Claims.awaitedEffects(hasty).size();
        return hastier ? new Judge(faultFree, again, rules, reported) : this;
    }

    /** A resource on which another fault-free run had less effect, though it sent every write. */
    Optional<String> changedOnlyOnce(Trace again) {
        return again.claim().equals(faultFree.claim()) && !lacksCalls(again, Attempt::write)
                ? claims.neglected(again)
                : Optional.empty();
    }

    /** Stops waiting for the repair of what is already a finding. */
    Judge knowing(Set<Signature> findings) {
        return new Judge(faultFree, hasty, rules, Set.copyOf(findings));
    }

    public Optional<Claim> faultFreeClaim() {
        return faultFree.claim();
    }

    public List<Violation> violations(Trace trace) {
        return Stream.of(
                        effectChecks.stream()
                                .flatMap(check -> check.violations(trace.entries()).stream())
                                .toList(),
                        claims.falseSuccesses(trace),
                        claims.falseFailures(trace),
                        claims.missingEffects(trace),
                        Retries.violations(trace),
                        breakdowns(trace))
                .flatMap(List::stream)
                .filter(violation -> !rules.ignored().contains(Kind.of(violation.kind())))
                .toList();
    }

    private static List<Violation> breakdowns(Trace trace) {
        String target = trace.events(Event.Struck.class).stream()
                .map(Event.Struck::target)
                .reduce(NO_TARGET, (first, last) -> last);
        List<Violation> violations = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            if (entry.event() instanceof TrialEvent.Broke broke) {
                violations.add(new Violation(
                        Kind.CHECK_FAILED.word(), target, broke.subject(), "", broke.message(), List.of(entry.seq())));
            } else if (entry.event() instanceof TrialEvent.Unrecovered unrecovered) {
                violations.add(new Violation(
                        Kind.NO_RECOVERY.word(),
                        target,
                        "",
                        "",
                        "With the faults ended, a fresh run no longer gave the fault-free claim. "
                                + unrecovered.outcome(),
                        List.of(entry.seq())));
            }
        }
        return violations;
    }

    /** Whether the application may go on calling after this trial's claim. */
    public boolean worksInBackground(Trace trace) {
        return trace.claims(Claim.PENDING)
                || faultFree.claims(Claim.PENDING)
                || Stream.of(faultFree, hasty)
                        .anyMatch(run -> !run.attempts().stream().allMatch(run::awaited));
    }

    /** Whether more is to be expected: a repair, work that is owed, or a retry that could still do harm. */
    public boolean awaitsMore(Trace trace) {
        if (trace.claims(Claim.SUCCEEDED)
                && trace.events(Event.Struck.class).isEmpty()
                && lacksCalls(trace, Attempt::write)) {
            // With no fault to explain it, a write that is missing is still to come.
            return true;
        }
        if (!worksInBackground(trace)) {
            return !rules.ignored().contains(Kind.FALSE_FAILURE)
                    && !claims.falseFailures(trace).stream().map(Signature::of).allMatch(reported::contains);
        }
        if (!trace.claims(Claim.SUCCEEDED, Claim.PENDING)) {
            return !claims.falseFailures(trace).isEmpty();
        }
        return trace.hasOpenFailure() || !claims.missingEffects(trace).isEmpty() || lacksCalls(trace, any -> true);
    }

    private boolean lacksCalls(Trace trace, Predicate<Attempt> counted) {
        Map<List<String>, Long> answered = answered(trace, counted);
        return answered(faultFree, counted).entrySet().stream()
                .anyMatch(calls -> answered.getOrDefault(calls.getKey(), 0L) < calls.getValue());
    }

    private static Map<List<String>, Long> answered(Trace trace, Predicate<Attempt> counted) {
        return trace.attempts().stream()
                .filter(attempt -> attempt.call().finished() && !attempt.failed() && counted.test(attempt))
                .collect(Collectors.groupingBy(
                        attempt ->
                                List.of(attempt.name().target(), attempt.name().operation()),
                        Collectors.counting()));
    }
}
