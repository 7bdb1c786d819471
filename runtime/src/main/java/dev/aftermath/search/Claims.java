package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Violation;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a trial's claim against its effects, with the fault-free run as the measure of what the claim means. */
final class Claims {
    private final Rules rules;
    private final Map<Rules.Place, Footprint> atClaim;
    private final Map<Rules.Place, Footprint> eventually;

    /**
     * Takes the fault-free run twice over.
     *
     * @param settled one that shows all the work
     * @param hasty the one that had done least at its claim
     */
    Claims(Trace settled, Trace hasty, Rules rules) {
        this.rules = rules;
        this.atClaim = Footprint.of(hasty, awaitedEffects(hasty), rules);
        this.eventually = footprints(settled, Long.MAX_VALUE);
    }

    /** The effects that the application knew of at its claim. One whose reply was still on its way was left for later. */
    static List<Entry> awaitedEffects(Trace trace) {
        return trace.effects(seq -> seq < trace.claimedAt()).stream()
                .filter(entry -> trace.awaited(trace.cause((Committed) entry.event())))
                .toList();
    }

    private Map<Rules.Place, Footprint> footprints(Trace trace, long before) {
        return Footprint.of(trace, trace.effects(seq -> seq < before), rules);
    }

    List<Violation> falseSuccesses(Trace trace) {
        if (!trace.claims(Claim.SUCCEEDED)) {
            return List.of();
        }
        Map<Rules.Place, Footprint> done = footprints(trace, trace.claimedAt());
        List<Violation> violations = new ArrayList<>();
        atClaim.forEach((place, expected) -> at(done, place)
                .shortfall(expected)
                .ifPresent(shortfall -> violations.add(violation(
                        Kind.FALSE_SUCCESS,
                        expected,
                        "Success was claimed while %s had %s",
                        shortfall,
                        List.of(trace.claimedAt())))));
        return violations;
    }

    List<Violation> missingEffects(Trace trace) {
        if (!trace.claims(Claim.SUCCEEDED, Claim.PENDING)) {
            return List.of();
        }
        Map<Rules.Place, Footprint> done = footprints(trace, Long.MAX_VALUE);
        boolean pending = trace.claims(Claim.PENDING);
        if (pending
                && done.values().stream().anyMatch(footprint -> footprint.undone() > 0)
                && leftBehind(trace).isEmpty()) {
            return List.of();
        }
        List<Violation> violations = new ArrayList<>();
        eventually.forEach((place, expected) -> {
            boolean owed = pending
                    ? !at(done, place).undoes(expected)
                    : at(atClaim, place).entries().size() < expected.entries().size();
            at(done, place)
                    .shortfall(expected)
                    .filter(shortfall -> owed)
                    .ifPresent(shortfall -> violations.add(violation(
                            Kind.MISSING_EFFECT,
                            expected,
                            "Work was left for later, and when the time to settle was up %s had %s",
                            shortfall,
                            List.of(trace.claimedAt()))));
        });
        return violations;
    }

    /** A resource to which a whole run did less than the fault-free one. */
    Optional<String> neglected(Trace trace) {
        Map<Rules.Place, Footprint> done = footprints(trace, Long.MAX_VALUE);
        return eventually.entrySet().stream()
                .filter(place ->
                        at(done, place.getKey()).shortfall(place.getValue()).isPresent())
                .map(place -> place.getValue().last().resource())
                .findFirst();
    }

    List<Violation> falseFailures(Trace trace) {
        if (!trace.claims(Claim.FAILED)) {
            return List.of();
        }
        return leftBehind(trace).stream()
                .map(footprint -> violation(
                        Kind.FALSE_FAILURE,
                        footprint,
                        "Failure was claimed, but an effect on %s %s",
                        "stays",
                        Stream.concat(footprint.entries().stream().map(Entry::seq), Stream.of(trace.claimedAt()))
                                .sorted()
                                .toList()))
                .toList();
    }

    private List<Footprint> leftBehind(Trace trace) {
        Set<Rules.Place> uncompensated = Stream.concat(
                        Compensations.lacking(trace, rules, eventually),
                        RowCompensations.lacking(trace, rules, eventually))
                .collect(Collectors.toSet());
        return footprints(trace, Long.MAX_VALUE).entrySet().stream()
                .filter(place -> place.getValue().inferred()
                        ? uncompensated.contains(place.getKey())
                        : place.getValue().stays(at(eventually, place.getKey())))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Footprint at(Map<Rules.Place, Footprint> footprints, Rules.Place place) {
        return footprints.getOrDefault(place, Footprint.NONE);
    }

    private static Violation violation(Kind kind, Footprint where, String format, String detail, List<Long> entries) {
        Committed effect = where.last();
        String message = String.format(Locale.ROOT, format, effect.resource(), detail)
                + (effect.inferred() ? " (inferred from the wire)." : ".");
        return new Violation(kind.word(), effect.target(), effect.resource(), "", message, entries);
    }
}
