package dev.aftermath.check;

import static java.util.stream.Collectors.groupingBy;

import dev.aftermath.Claim;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the operation does with no fault. It is the measure of what a claim means. */
public final class Baseline {

    // To a repeated request these say "already done". A 402 or a 422 says that it was refused.
    private static final Set<Integer> ALREADY_DONE = Set.of(404, 409, 410, 412);

    private final List<Trace> runs;
    private final Rules rules;
    private final TrialEvent.@Nullable Claimed repeated;
    private final Map<Rules.Place, Expectation> atClaim;
    private final Map<Rules.Place, Expectation> eventually;
    private final List<State> ends;
    private final Links links;
    private final Invariants invariants;
    private final Set<String> writtenTargets;
    private final Map<List<String>, Baseline> byStandIns = new HashMap<>();
    private final List<String> unsteady = new ArrayList<>();

    public Baseline(List<Trace> runs, Rules rules) {
        this(runs, rules, null);
    }

    private Baseline(List<Trace> runs, Rules rules, TrialEvent.@Nullable Claimed repeated) {
        this.runs = List.copyOf(runs);
        this.rules = rules;
        this.repeated = repeated;
        writtenTargets = runs.stream()
                .flatMap(run -> run.attempts().stream())
                .filter(Attempt::write)
                .map(call -> call.name().target())
                .collect(Collectors.toSet());
        atClaim = expectations(states(Change::awaited));
        ends = states(any -> true);
        eventually = expectations(ends);
        links = new Links(ends);
        invariants = new Invariants(ends, eventually);
        eventually.values().stream()
                .filter(place -> !place.isSteady())
                .forEach(place -> unsteady.add(place.sample().place()));
        // Work that beats the claim only in some runs is no part of it.
        atClaim.values().removeIf(place -> !place.isSteady());
        eventually.values().removeIf(place -> !place.isSteady());
    }

    /** One for each way in which the callers of these runs were answered. */
    public static List<Baseline> ofEachOutcome(List<Trace> runs, Rules rules) {
        return runs.stream()
                .collect(groupingBy(
                        run -> List.of(run.claimOf(Party.CALLER), run.claimOf(Party.SECOND_CALLER)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new Baseline(alike, rules))
                .toList();
    }

    private List<State> states(Predicate<Change> counted) {
        return runs.stream().map(run -> new State(run, counted, rules)).toList();
    }

    private static Map<Rules.Place, Expectation> expectations(List<State> states) {
        Map<Rules.Place, Expectation> expectations = new LinkedHashMap<>();
        states.forEach(state -> state.places()
                .forEach(place -> expectations.computeIfAbsent(place, first -> new Expectation(place, states))));
        return expectations;
    }

    /** Learns from one more fault-free run. */
    public Baseline and(Trace run) {
        return new Baseline(Stream.concat(runs.stream(), Stream.of(run)).toList(), rules, repeated);
    }

    /** Learns what the caller is told when it asks again after a success. */
    public Baseline answeringRepeatsWith(TrialEvent.Claimed answer) {
        return new Baseline(runs, rules, answer);
    }

    /** The measure for a trial. Where that sent a failed request to another party, the two count as interchangeable. */
    Baseline forTrial(Trace trace) {
        List<String> group = failoversIn(trace).stream()
                .filter(Failover::isTheSameRequest)
                .filter(failover -> failover.targets().noneMatch(rules::hasAStandIn))
                .flatMap(Failover::targets)
                .distinct()
                .toList();
        return group.isEmpty()
                ? this
                : byStandIns.computeIfAbsent(group, first -> new Baseline(runs, rules.interchanging(group), repeated));
    }

    List<Failover> failoversIn(Trace trace) {
        return Failover.in(trace, writtenTargets);
    }

    public List<Trace> runs() {
        return runs;
    }

    public Claim claim() {
        return runs.get(0).claim().orElseThrow();
    }

    /** What a trial's last claim means. A refusal that any repeat gets stands for the fault-free claim. */
    public Optional<Claim> meaningOf(Trace trace) {
        return trace.claimed().map(told -> saysAlreadyDone(told) ? claim() : told.claim());
    }

    private boolean saysAlreadyDone(TrialEvent.Claimed told) {
        return told.run().number() > 1
                && told.claim() == Claim.FAILED
                && repeated != null
                && repeated.claim() == Claim.FAILED
                && repeated.status() == told.status()
                && (told.status() == 0 || ALREADY_DONE.contains(told.status()));
    }

    /** The places to which the runs don't all do as much. Nothing there can be judged. */
    public List<String> unsteadyPlaces() {
        return unsteady;
    }

    /** Whether the application makes calls that its caller doesn't wait for. */
    public boolean worksInBackground() {
        return runs.get(0).isPending()
                || runs.stream()
                        .anyMatch(run -> run.callsInBackground()
                                || !run.changes().stream().allMatch(Change::awaited));
    }

    /** Whether a write landed after the claim, though none does in a fault-free run. */
    boolean isLate(Trace trace) {
        return !worksInBackground() && trace.changes().stream().anyMatch(change -> change.seq() > trace.claimedAt());
    }

    /** A resource on which a run has left less than the fault-free ones do. */
    public Optional<String> neglectedIn(Trace trace) {
        return new Comparison(eventually, new State(trace, any -> true, rules), rules)
                .differences().stream()
                        .filter(difference -> difference.type() == Difference.Type.MISSING)
                        .map(difference -> difference.change().effect().resource())
                        .findFirst();
    }

    /** Whether a run has left just what the fault-free ones do. */
    public boolean isMatchedBy(Trace trace) {
        return differencesIn(trace).isEmpty();
    }

    /**
     * Whether a fault-free run holds the very amount or word that is wrong in a trial. Then the trial has poisoned the
     * application, as by a cached fallback, and that run is no measure.
     */
    public boolean sharesWrongValue(Trace run, Trace trial) {
        return !Collections.disjoint(wrongValuesIn(run), wrongValuesIn(trial));
    }

    private List<String> wrongValuesIn(Trace trace) {
        return differencesIn(trace).stream()
                .filter(difference -> difference.type() == Difference.Type.WRONG
                        && !difference.detail().contains(Secrets.MASK))
                .map(Difference::detail)
                .toList();
    }

    private List<Difference> differencesIn(Trace trace) {
        State state = new State(trace, any -> true, rules);
        return differencesIn(state, new Comparison(eventually, state, rules));
    }

    /** Links and invariants speak only of records that are otherwise right. */
    List<Difference> differencesIn(State state, Comparison comparison) {
        List<Difference> found = comparison.differences();
        return found.isEmpty()
                ? Stream.concat(links.brokenIn(state).stream(), invariants.brokenIn(state).stream())
                        .toList()
                : found;
    }

    /** The leases that a trial holds, and that a fault-free run would have given back. */
    public List<RecordChange> leasesHeldIn(Trace trace) {
        if (trace.changes().stream().noneMatch(change -> change.is(Origin.Trait.EXPIRING))) {
            return List.of();
        }
        return new State(trace, any -> true, Rules.STRICT)
                .records().stream()
                        .filter(record -> record.existsAfter() && record.isLease())
                        .filter(record -> Optional.ofNullable(eventually.get(
                                        rules.placeOf(record.last().effect())))
                                .filter(place -> place.written().stream()
                                        .noneMatch(kept ->
                                                place.mismatches(kept, record).isEmpty()))
                                .isPresent())
                        .map(record -> record.last().effect())
                        .toList();
    }

    /** What each run leaves. */
    List<State> ends() {
        return ends;
    }

    Map<Rules.Place, Expectation> atClaim() {
        return atClaim;
    }

    Map<Rules.Place, Expectation> eventually() {
        return eventually;
    }

    Rules rules() {
        return rules;
    }
}
