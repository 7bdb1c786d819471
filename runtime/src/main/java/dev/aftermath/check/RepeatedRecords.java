package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Duplicates among the rows and mails that real servers took. Their ids are unknown, so it goes by what was asked for. */
final class RepeatedRecords {
    private record Creation(long seq, Committed effect, CallRecord call) {
        List<String> place() {
            return List.of(effect.target(), effect.resource());
        }

        boolean confirmed() {
            return call.clientReply().accepts();
        }
    }

    private RepeatedRecords() {}

    /**
     * A table got more than in the fault-free run, and a statement was committed again: with the same values, or
     * after a commit that the client never heard of, since a rerun draws new ids.
     */
    static Check beyond(List<Entry> faultFree) {
        Map<List<String>, List<Creation>> intended = group(faultFree, Creation::place);
        return history -> {
            List<Violation> violations = new ArrayList<>();
            group(history, Creation::place).forEach((place, creations) -> {
                if (creations.size() > intended.getOrDefault(place, List.of()).size()) {
                    firstRepeat(creations).ifPresent(violations::add);
                }
            });
            return violations;
        };
    }

    private static Optional<Violation> firstRepeat(List<Creation> creations) {
        Map<String, Creation> byIdentity = new HashMap<>();
        Map<JsonNode, Creation> unconfirmed = new HashMap<>();
        for (Creation creation : creations) {
            Creation same = byIdentity.computeIfAbsent(creation.effect().identity(), identity -> creation);
            Creation earlier = unconfirmed.getOrDefault(creation.effect().after(), same);
            if (earlier.call().id() != creation.call().id()) {
                return Optional.of(violation(List.of(earlier, creation)));
            }
            if (!creation.confirmed()) {
                unconfirmed.putIfAbsent(creation.effect().after(), creation);
            }
        }
        return Optional.empty();
    }

    /** With no fault-free run: the same values were committed more often than the client was told. */
    static List<Violation> beyondConfirmed(List<Entry> history) {
        return group(history, creation -> Subject.of(creation.effect())).values().stream()
                .filter(same -> commits(same.stream())
                        > Math.max(1, commits(same.stream().filter(Creation::confirmed))))
                .map(RepeatedRecords::violation)
                .toList();
    }

    private static long commits(Stream<Creation> creations) {
        return creations.map(Creation::call).distinct().count();
    }

    private static Violation violation(List<Creation> same) {
        Creation first = same.get(0);
        return Subject.of(first.effect())
                .violation(
                        Violation.DUPLICATE_EFFECT,
                        "The same addition to " + first.effect().resource() + " took effect " + commits(same.stream())
                                + " times"
                                + (first.confirmed()
                                        ? ""
                                        : "; the client got no reply to the first "
                                                + first.call().operation())
                                + " (inferred from the wire).",
                        same.stream().map(Creation::seq).toList());
    }

    private static <K> Map<K, List<Creation>> group(List<Entry> history, Function<Creation, K> key) {
        Map<Long, CallRecord> calls = new HashMap<>();
        Map<K, List<Creation>> groups = new LinkedHashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent && !InferredEffects.isHttpWrite(sent.call())) {
                calls.put(sent.call().id(), sent.call());
            } else if (entry.event() instanceof Committed effect
                    && effect.inferred()
                    && effect.kind() == Effect.Kind.CREATE
                    && calls.containsKey(effect.callId())) {
                Creation creation = new Creation(entry.seq(), effect, calls.get(effect.callId()));
                groups.computeIfAbsent(key.apply(creation), first -> new ArrayList<>())
                        .add(creation);
            }
        }
        return groups;
    }
}
