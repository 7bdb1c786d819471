package dev.aftermath.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Guesses which inferred HTTP writes a trial undid, since the wire doesn't say what a write means.
 *
 * <p>A write undoes if it is a deletion, rewrites a record, marks one with another outcome, or goes where the fault-free
 * run never writes. Its path says what it undoes.
 */
final class Compensations {
    private record Write(long seq, Committed effect, CallRecord call) {
        String path() {
            return call.head().bare().replaceFirst("/$", "");
        }

        String resource() {
            return Ids.template(effect.resource());
        }

        /** A POST names its collection, and not the record that it made. */
        boolean isAnonymous() {
            return call.head().method().equals("POST");
        }
    }

    private final Rules rules;
    private final Map<Rules.Place, Footprint> faultFree;
    private final NavigableMap<String, Deque<Write>> standing = new TreeMap<>();
    private final List<Write> unaimed = new ArrayList<>();
    private final Map<String, Set<JsonNode>> versions = new HashMap<>();
    private final Set<List<Object>> undoneSinceLastWrite = new HashSet<>();

    private Compensations(Rules rules, Map<Rules.Place, Footprint> faultFree) {
        this.rules = rules;
        this.faultFree = faultFree;
    }

    /** The places that keep an inferred write which nothing undid. */
    static Stream<Rules.Place> lacking(Trace trace, Rules rules, Map<Rules.Place, Footprint> faultFree) {
        Map<String, Compensations> byTarget = new HashMap<>();
        for (Entry entry : trace.effects(any -> true)) {
            if (entry.event() instanceof Committed effect && effect.inferred() && !effect.ofRows()) {
                byTarget.computeIfAbsent(effect.target(), target -> new Compensations(rules, faultFree))
                        .add(new Write(entry.seq(), effect, trace.cause(effect).call()));
            }
        }
        return byTarget.values().stream().flatMap(Compensations::remains).map(write -> rules.placeOf(write.effect()));
    }

    private void add(Write write) {
        Committed effect = write.effect();
        Footprint usual = faultFree.get(rules.placeOf(effect));
        boolean retracts = rewrites(effect) || (usual != null && usual.isContradictedBy(effect));
        boolean removes = usual == null || effect.kind() == Effect.Kind.CANCEL;
        if (!retracts && !removes) {
            standing.computeIfAbsent(write.path(), path -> new ArrayDeque<>()).add(write);
            undoneSinceLastWrite.clear();
        } else if (undoneSinceLastWrite.add(List.of(effect.kind(), effect.identity()))) {
            undo(write, usual != null);
        }
    }

    private boolean rewrites(Committed effect) {
        if (effect.kind() == Effect.Kind.CANCEL) {
            return false;
        }
        Set<JsonNode> written =
                versions.computeIfAbsent(effect.resource() + " " + effect.identity(), record -> new HashSet<>());
        written.add(effect.after());
        return written.size() > 1;
    }

    private void undo(Write write, boolean usualPlace) {
        String path = write.path();
        if (standing.containsKey(path)
                || !beneath(path).isEmpty()
                || firstMaker(path).isPresent()) {
            undoRecord(path);
        } else if (standing.containsKey(parent(path))
                || firstMaker(parent(path)).isPresent()) {
            // As in POST /orders/7/cancel.
            undoRecord(parent(path));
        } else if (!usualPlace && !liesWithinAUsualPlace(write)) {
            unaimed.add(write);
        }
    }

    private void undoRecord(String record) {
        standing.remove(record);
        beneath(record).clear();
        firstMaker(record)
                .ifPresent(maker -> standing.computeIfPresent(
                        maker.path(), (path, writes) -> writes.remove(maker) && writes.isEmpty() ? null : writes));
    }

    private Map<String, Deque<Write>> beneath(String path) {
        return standing.subMap(path + "/", path + "/" + Character.MAX_VALUE);
    }

    private Optional<Write> firstMaker(String record) {
        return Stream.ofNullable(standing.get(parent(record)))
                .flatMap(Deque::stream)
                .filter(Write::isAnonymous)
                .findFirst();
    }

    private boolean liesWithinAUsualPlace(Write write) {
        return faultFree.keySet().stream()
                .anyMatch(place -> place.targets().contains(write.effect().target())
                        && isWithin(write.resource(), place.resource()));
    }

    /** A write such as {@code POST /refunds} doesn't name what it undoes, so it is good for any one resource. */
    private Stream<Write> remains() {
        List<Write> left = standing.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingLong(Write::seq))
                .collect(Collectors.toCollection(ArrayList::new));
        for (Write write : unaimed) {
            if (!left.isEmpty() && left.get(0).seq() < write.seq()) {
                String resource = left.get(0).resource();
                left.removeIf(earlier -> earlier.seq() < write.seq() && isWithin(earlier.resource(), resource));
            }
        }
        return left.stream();
    }

    private static boolean isWithin(String path, String outer) {
        return path.equals(outer) || path.startsWith(outer + "/");
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
