package dev.aftermath.quarkus.explore;

import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.search.Attempt;
import dev.aftermath.search.Trace;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.RawTcp;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an exploration can't see, in words that follow "Left out". */
final class BlindSpots {
    private static final Set<String> PROCEDURES = Set.of("CALL", "DO");
    private static final Pattern ABSOLUTE_URL = Pattern.compile("(?i)(https?:)?//.*");

    private BlindSpots() {}

    static List<String> of(List<ProxiedTarget> targets, Trace faultFree) {
        Set<String> written = faultFree.attempts().stream()
                .filter(Attempt::write)
                .map(write -> write.name().target())
                .collect(Collectors.toSet());
        return Stream.of(
                        targets.stream().flatMap(target -> on(target, written.contains(target.name()))),
                        faultFree.attempts().stream().flatMap(call -> behind(call).stream()),
                        faultFree.events(Committed.class).stream().flatMap(effect -> beside(effect).stream()))
                .flatMap(spots -> spots)
                .distinct()
                .toList();
    }

    private static Stream<String> on(ProxiedTarget target, boolean written) {
        if (target.whyLeftAlone().isPresent() || target.protocol() instanceof RawTcp) {
            return Stream.of("calls to " + target.name() + " (unreadable)");
        }
        Stream.Builder<String> spots = Stream.builder();
        if (target.hasDetour()) {
            spots.add("calls that go around the proxy of " + target.name());
        }
        if (written && !target.showsEffects()) {
            spots.add("effects on " + target.name() + " (unreadable)");
        }
        return spots.build();
    }

    private static Optional<String> behind(Attempt attempt) {
        CallRecord call = attempt.call();
        if (PROCEDURES.contains(call.operation())) {
            return Optional.of("effects of " + call.operation() + " on " + call.target() + " (unreadable)");
        }
        return call.clientReply()
                .headers()
                .get("Location")
                .filter(location -> call.status() / 100 == 3
                        && ABSOLUTE_URL.matcher(location).matches())
                .map(location -> "calls that follow a redirect from " + call.target());
    }

    private static Optional<String> beside(Committed effect) {
        if (effect.ofRows() && effect.kind() == Effect.Kind.UPDATE) {
            return Optional.of("whether an update of " + effect.resource() + " is safe to repeat");
        }
        return effect.inferred() && !effect.ofRows() && effect.kind() == Effect.Kind.CREATE
                ? Optional.of("duplicates at " + effect.target() + " that differ in content (no sandbox)")
                : Optional.empty();
    }
}
