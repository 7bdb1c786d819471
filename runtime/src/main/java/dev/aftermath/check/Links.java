package dev.aftermath.check;

import dev.aftermath.effect.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields of different records that share a random value in every fault-free run, as a secret and its copy do. */
final class Links {

    // A shorter text, or a number, may be the same by chance.
    private static final int MIN_LENGTH = 8;
    // These are the same in one request, and differ where a second one finishes the work.
    private static final Pattern PER_REQUEST =
            Pattern.compile("(?i).*(trace|span|correlation|request|session|attempt|header).*");

    private record Slot(Rules.Place place, String field) {}

    private final List<Set<Slot>> groups = new ArrayList<>();

    Links(List<State> runs) {
        List<Map<Set<Slot>, String>> shared = runs.stream().map(Links::sharedIn).toList();
        for (Set<Slot> group : shared.get(0).keySet()) {
            long values = shared.stream()
                    .map(run -> run.get(group))
                    .filter(Objects::nonNull)
                    .distinct()
                    .count();
            if (values == runs.size() && values > 1) {
                groups.add(group);
            }
        }
    }

    /** Each set of fields that hold one value, with that value. */
    private static Map<Set<Slot>, String> sharedIn(State run) {
        Map<String, Set<Slot>> holders = new LinkedHashMap<>();
        for (Rules.Place place : run.places()) {
            for (NetChange record : run.at(place)) {
                record.changedFields()
                        .filter(field -> !record.isLease()
                                && mayBeRandom(record.value(field).after()))
                        .forEach(field -> holders.computeIfAbsent(
                                        record.value(field).after(), first -> new LinkedHashSet<>())
                                .add(new Slot(place, field)));
            }
        }
        Map<Set<Slot>, String> shared = new LinkedHashMap<>();
        holders.forEach((value, slots) -> {
            if (slots.stream().map(Slot::place).distinct().count() > 1
                    && slots.stream()
                            .noneMatch(slot -> PER_REQUEST.matcher(slot.field()).matches())) {
                shared.put(slots, value);
            }
        });
        return shared;
    }

    private static boolean mayBeRandom(String value) {
        return value.length() >= MIN_LENGTH && Values.number(value).isEmpty() && !Values.isTime(value);
    }

    List<Difference> brokenIn(State state) {
        List<Difference> broken = new ArrayList<>();
        for (Set<Slot> group : groups) {
            Slot first = group.iterator().next();
            List<NetChange> originals = holding(first, state);
            Set<String> values = originals.stream()
                    .map(record -> record.value(first.field()).after())
                    .collect(Collectors.toSet());
            for (Slot other : group) {
                List<NetChange> copies = holding(other, state);
                if (!originals.isEmpty()
                        && !copies.isEmpty()
                        && copies.stream()
                                .noneMatch(copy -> values.contains(
                                        copy.value(other.field()).after()))) {
                    broken.add(difference(originals.get(0), first.field(), copies.get(0), other.field()));
                }
            }
        }
        return broken;
    }

    private static List<NetChange> holding(Slot slot, State state) {
        return state.at(slot.place()).stream()
                .filter(record -> record.value(slot.field()).changed())
                .toList();
    }

    private static Difference difference(NetChange original, String field, NetChange copy, String copied) {
        return new Difference(
                Difference.Type.WRONG,
                copy.last(),
                copy.last().effect().resource() + "." + copied + " differs from "
                        + original.last().effect().resource() + "." + field
                        + ", which it equals in each fault-free run",
                Stream.concat(original.entries().stream(), copy.entries().stream())
                        .toList(),
                List.of(copy.first().place() + "." + copied));
    }
}
