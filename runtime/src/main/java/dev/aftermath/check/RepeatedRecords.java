package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Duplicates among the rows and mails that real servers took. Their ids are unknown, so it goes by what was asked for. */
final class RepeatedRecords {
    /** {@code deletedAt} is the entry at which it seems to have been deleted, if any. */
    private record Creation(long seq, Committed effect, CallRecord call, long deletedAt) {
        boolean liveAt(Creation later) {
            return deletedAt > later.seq;
        }

        /** The earlier of the two, while that is live. */
        Creation or(Creation later) {
            return liveAt(later) ? this : later;
        }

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
            Creation same = byIdentity.merge(creation.effect().identity(), creation, Creation::or);
            Creation earlier = Optional.ofNullable(
                            unconfirmed.get(creation.effect().after()))
                    .filter(lost -> lost.liveAt(creation))
                    .orElse(same);
            if (earlier.call().id() != creation.call().id()) {
                return Optional.of(violation(List.of(earlier, creation)));
            }
            if (!creation.confirmed()) {
                unconfirmed.merge(creation.effect().after(), creation, Creation::or);
            }
        }
        return Optional.empty();
    }

    /** With no fault-free run: the same values were committed more often than the client was told. */
    static List<Violation> beyondConfirmed(List<Entry> history) {
        return group(history, creation -> Subject.of(creation.effect())).values().stream()
                .map(RepeatedRecords::withoutReplaced)
                .filter(same -> commits(same.stream())
                        > Math.max(1, commits(same.stream().filter(Creation::confirmed))))
                .map(RepeatedRecords::violation)
                .toList();
    }

    private static List<Creation> withoutReplaced(List<Creation> same) {
        return IntStream.range(0, same.size())
                .filter(i -> i + 1 == same.size() || same.get(i).liveAt(same.get(i + 1)))
                .mapToObj(same::get)
                .toList();
    }

    /** Which rows a deletion took is unknown, so they are taken to be its table's latest. Maps their entries to its own. */
    private static Map<Long, Long> deletions(List<Entry> history) {
        Map<Committed.Origin, Deque<Entry>> tables = new HashMap<>();
        Map<Long, Long> deletions = new HashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Committed effect && effect.ofRows()) {
                Deque<Entry> live = tables.computeIfAbsent(effect.origin(), table -> new ArrayDeque<>());
                if (effect.kind() == Effect.Kind.CREATE) {
                    live.push(entry);
                }
                long left = effect.before().path("records").asLong();
                while (!live.isEmpty() && rows(live.element()) <= left) {
                    left -= rows(live.element());
                    deletions.put(live.pop().seq(), entry.seq());
                }
            }
        }
        return deletions;
    }

    private static long rows(Entry creation) {
        return ((Committed) creation.event()).after().path("records").asLong();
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
        Map<Long, Long> deletions = deletions(history);
        Map<K, List<Creation>> groups = new LinkedHashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent && !InferredEffects.isHttpWrite(sent.call())) {
                calls.put(sent.call().id(), sent.call());
            } else if (entry.event() instanceof Committed effect
                    && effect.inferred()
                    && effect.kind() == Effect.Kind.CREATE
                    && calls.containsKey(effect.callId())) {
                Creation creation = new Creation(
                        entry.seq(),
                        effect,
                        calls.get(effect.callId()),
                        deletions.getOrDefault(entry.seq(), Long.MAX_VALUE));
                groups.computeIfAbsent(key.apply(creation), first -> new ArrayList<>())
                        .add(creation);
            }
        }
        return groups;
    }
}
