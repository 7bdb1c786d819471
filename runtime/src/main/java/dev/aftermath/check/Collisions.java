package dev.aftermath.check;

import dev.aftermath.effect.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Values that every serial run keeps apart, such as invoice numbers that are counted up, and that a race has given out twice. */
final class Collisions {

    private Collisions() {}

    static List<Difference> in(State state, Baseline order) {
        List<Difference> collisions = new ArrayList<>();
        order.eventually()
                .forEach((place, expected) -> expected.written().stream()
                        .flatMap(NetChange::changedFields)
                        .distinct()
                        .filter(field -> !areApart(state.at(place), field)
                                && order.ends().stream().allMatch(run -> countsUp(run.at(place), field)))
                        .findFirst()
                        .ifPresent(field -> {
                            List<NetChange> records = holding(state.at(place), field);
                            Change last = records.get(records.size() - 1).last();
                            collisions.add(new Difference(
                                    Difference.Type.WRONG,
                                    last,
                                    "two records of " + last.effect().resource() + " got the same " + field
                                            + ", where each fault-free run gives them different ones",
                                    records.stream()
                                            .flatMap(record -> record.entries().stream())
                                            .toList(),
                                    List.of(last.place() + "." + field)));
                        }));
        return collisions;
    }

    /** A time, a word or a thread's name may be shared by chance. */
    private static boolean countsUp(List<NetChange> records, String field) {
        List<NetChange> holders = holding(records, field);
        return holders.size() > 1
                && areApart(records, field)
                && !field.toLowerCase(Locale.ROOT).matches(".*(thread|worker|node|host).*")
                && holders.stream()
                        .map(record -> record.value(field).after())
                        .allMatch(value -> !Values.isTime(value)
                                && !value.contains("{")
                                && value.chars().anyMatch(Character::isDigit));
    }

    private static boolean areApart(List<NetChange> records, String field) {
        List<NetChange> holders = holding(records, field);
        return holders.stream()
                        .map(record -> record.value(field).after())
                        .distinct()
                        .count()
                == holders.size();
    }

    private static List<NetChange> holding(List<NetChange> records, String field) {
        return records.stream()
                .filter(record -> !record.existedBefore() && record.value(field).changed())
                .toList();
    }
}
