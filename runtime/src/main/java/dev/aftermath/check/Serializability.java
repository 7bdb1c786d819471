package dev.aftermath.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.history.Party;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a race between two callers. The stores must end as some order of the successful callers, one by one, leaves them. A
 * caller that is refused may leave only what tells of its failure.
 *
 * @param orders what each order of one or both callers leaves
 * @param sameRequest whether both asked for one thing, so that it doesn't matter which of them was told of it
 */
public record Serializability(List<Baseline> orders, boolean sameRequest, Rules rules)
        implements Check<Trace, Violation> {

    private static final Set<Party> BOTH = EnumSet.of(Party.CALLER, Party.SECOND_CALLER);

    /** How far a trial is from one explanation. {@code order} is null where that is that nobody succeeded. */
    private record Distance(@Nullable Baseline order, List<Difference> differences) {}

    @Override
    public Result<Violation> check(Trace trace) {
        Set<Party> sure = parties(
                party -> trace.claimOf(party).filter(Claim::isAccepted).isPresent() && !mayHaveGivenUp(party, trace));
        Set<Party> possible = parties(
                party -> trace.claimOf(party).filter(Claim::isAccepted).isPresent() || isUndecided(party, trace));
        List<Distance> distances = new ArrayList<>();
        Result<Violation> steadiness = Checks.steadiness(orders.get(0));
        for (Baseline order : explaining(sure, possible)) {
            List<Difference> differences = differences(order, trace);
            if (differences.isEmpty()) {
                return steadiness;
            }
            distances.add(new Distance(order, differences));
        }
        if (sure.isEmpty()) {
            distances.add(new Distance(
                    null,
                    BOTH.stream()
                            .flatMap(party -> leftovers(party, trace, any -> true).stream())
                            .toList()));
        }
        Optional<Distance> nearest = distances.stream()
                .min(Comparator.comparing(distance -> distance.differences().size()));
        if (nearest.isEmpty()) {
            return Result.of(bothSucceeded(trace)).and(steadiness);
        }
        Baseline measure = requireNonNullElse(nearest.get().order(), orders.get(0));
        return Result.of(nearest.get().differences().stream()
                        .limit(1)
                        .map(difference -> violation(difference, nearest.get().order() == null, trace)
                                .beside(Contrast.of(trace, measure)))
                        .toList())
                .and(steadiness);
    }

    private static Set<Party> parties(Predicate<Party> wanted) {
        return BOTH.stream().filter(wanted).collect(toSet());
    }

    private static Set<Party> successes(Baseline order) {
        return parties(party ->
                order.runs().get(0).claimOf(party).filter(Claim::isAccepted).isPresent());
    }

    /** A refusal that follows an unknown outcome may mean "already done". */
    private static boolean isUndecided(Party party, Trace trace) {
        return trace.lastClaimOf(party)
                .filter(told -> told.claim() == Claim.UNKNOWN || told.run().number() > 1)
                .isPresent();
    }

    /** Work that was accepted for later may be marked as failed instead. */
    private boolean mayHaveGivenUp(Party party, Trace trace) {
        return trace.claimOf(party).equals(Optional.of(Claim.PENDING))
                && successOf(party)
                        .filter(order ->
                                compare(order, trace, onlyBy(party, trace)).showsGivingUp())
                        .isPresent();
    }

    /** Where a caller can't succeed alone, as a cancellation can't, the other's work counts though it was refused in the end. */
    private List<Baseline> explaining(Set<Party> sure, Set<Party> possible) {
        if (sameRequest) {
            return possible.isEmpty() ? List.of() : orders;
        }
        List<Baseline> enough = orders.stream()
                .filter(order -> successes(order).containsAll(sure))
                .toList();
        List<Baseline> exact = enough.stream()
                .filter(order -> possible.containsAll(successes(order)))
                .toList();
        return exact.isEmpty() && !sure.isEmpty() ? enough : exact;
    }

    private List<Difference> differences(Baseline order, Trace trace) {
        List<Difference> whole = differences(order, trace, any -> true);
        Set<Party> took = parties(party -> order.runs().get(0).claimOf(party).isPresent());
        Optional<Party> refused = BOTH.stream()
                .filter(party -> sameRequest
                        ? trace.claimOf(party).filter(Claim.SUCCEEDED::equals).isEmpty()
                        : !successes(order).contains(party))
                .max(Comparator.naturalOrder());
        if (refused.isEmpty() || (whole.isEmpty() && (sameRequest || took.equals(BOTH)))) {
            return whole;
        }
        Predicate<Change> its = onlyBy(refused.get(), trace);
        List<Difference> apart = Stream.concat(
                        differences(order, trace, its.negate()).stream(), leftovers(refused.get(), trace, its).stream())
                .toList();
        return sameRequest && !apart.isEmpty() ? whole : apart;
    }

    private List<Difference> differences(Baseline order, Trace trace, Predicate<Change> counted) {
        State state = new State(trace, counted, rules);
        return Stream.concat(
                        order.differencesIn(state, new Comparison(order.eventually(), state, rules)).stream(),
                        Collisions.in(state, order).stream())
                .filter(difference -> difference.type() == Difference.Type.SURPLUS || !isOptional(difference.change()))
                .toList();
    }

    /** What a caller that was refused has left of a success. One that never got a definite answer may have got anywhere. */
    private List<Difference> leftovers(Party party, Trace trace, Predicate<Change> counted) {
        if (trace.claimOf(party).orElse(Claim.UNKNOWN) == Claim.UNKNOWN && !sameRequest) {
            return List.of();
        }
        return successOf(sameRequest ? Party.CALLER : party).stream()
                .flatMap(order -> compare(order, trace, counted).leftovers(any -> false).stream())
                .filter(records -> !isOptional(records.get(0).last()))
                .map(records -> Difference.of(
                        Difference.Type.SURPLUS,
                        records.get(0).first(),
                        "an effect on " + records.get(0).first().effect().resource()
                                + " stays, though its caller was refused",
                        records))
                .toList();
    }

    /** The smallest order in which this caller succeeds. */
    private Optional<Baseline> successOf(Party party) {
        return orders.stream()
                .filter(order -> successes(order).contains(party))
                .min(Comparator.comparing(order -> successes(order).size()));
    }

    private Comparison compare(Baseline order, Trace trace, Predicate<Change> counted) {
        return new Comparison(order.eventually(), new State(trace, counted, rules), rules);
    }

    /** The changes of the records that nobody else has touched. */
    private static Predicate<Change> onlyBy(Party party, Trace trace) {
        Set<List<String>> shared = trace.changes().stream()
                .filter(change -> trace.partyBehind(change) != party)
                .map(change -> change.effect().record())
                .collect(toSet());
        return change -> !shared.contains(change.effect().record());
    }

    private boolean isOptional(Change change) {
        return rules.optional().contains(change.effect().target());
    }

    /** Two successes that change nothing have done no harm. */
    private List<Violation> bothSucceeded(Trace trace) {
        List<NetChange> records = new State(trace, any -> true, rules).records();
        return records.stream()
                .limit(1)
                .map(record -> Difference.of(
                        Difference.Type.SURPLUS,
                        record.last(),
                        "both were told of a success, where one by one the later is refused",
                        records))
                .map(difference -> violation(difference, false, trace).beside(Contrast.of(trace, orders.get(0))))
                .toList();
    }

    private static Violation violation(Difference difference, boolean nobodySucceeded, Trace trace) {
        String detail = (difference.isShortfall() ? difference.change().effect().resource() + " " : "")
                + difference.detail().replace("fault-free run", "serial run");
        String opening = nobodySucceeded
                ? "Two callers ran at once, and neither succeeded, but "
                : "Two callers ran at once, and ";
        Violation found = Violation.about(
                difference.change(),
                Kind.RACE_ANOMALY,
                opening + detail,
                Stream.concat(difference.entries().stream(), Stream.of(trace.claimedAt()))
                        .toList(),
                difference.places());
        boolean lostUpdate = difference.change().is(Origin.Trait.REMOTE)
                && difference.change().effect().kind() == Effect.Kind.UPDATE;
        return lostUpdate && !found.places().isEmpty()
                ? found.advising("Send the version that was read, as If-Match does, and read again when the receiver"
                        + " refuses it. Or hold a lock from the read to the write.")
                : found;
    }
}
