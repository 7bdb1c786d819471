package dev.aftermath.search;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Effect;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a run did to one place, in terms that compare across runs. Ids and timestamps differ from run to run, so it
 * counts records, and takes a field's value as evidence only where it equals one that the other run had.
 */
final class Footprint {
    static final Footprint NONE = new Footprint();

    private static final Pattern WORDS = Pattern.compile("\\D+");

    /** A field at any depth, with its value as text. That is empty where the field is missing. */
    private record Value(JsonPointer field, String text) {
        static Value of(JsonPointer field, JsonNode record) {
            return new Value(field, Ids.withoutTrial(record.at(field).toString()));
        }

        String name() {
            return field.toString().substring(1).replace('/', '.');
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, JsonNode> written = new HashMap<>();
    private final Map<String, Integer> gained = new HashMap<>();
    private final Set<String> created = new HashSet<>();
    private final Set<String> cancelled = new HashSet<>();
    private final Set<Value> overwritten = new LinkedHashSet<>();
    private final Set<Value> updatedTo = new HashSet<>();
    private final Map<JsonPointer, Set<String>> everWritten = new HashMap<>();
    private boolean inferred;

    private Footprint() {}

    /** Sorts effects by place, and leaves out the optional ones. */
    static Map<Rules.Place, Footprint> of(Trace trace, List<Entry> effects, Rules rules) {
        Map<Rules.Place, Footprint> places = new LinkedHashMap<>();
        for (Entry entry : effects) {
            Committed effect = (Committed) entry.event();
            if (!rules.optional().contains(effect.target())) {
                // On the wire, each POST may have made a record of its own.
                boolean anonymous = effect.inferred()
                        && trace.cause(effect).call().head().method().equals("POST");
                String record =
                        effect.target() + " " + effect.resource() + " " + (anonymous ? entry.seq() : effect.identity());
                places.computeIfAbsent(rules.placeOf(effect), place -> new Footprint())
                        .add(entry, effect, record);
            }
        }
        return places;
    }

    private void add(Entry entry, Committed effect, String record) {
        entries.add(entry);
        inferred |= effect.inferred();
        gained.merge(record, effect.liveAfter().size() - effect.liveBefore().size(), Integer::sum);
        if (effect.kind() == Effect.Kind.CANCEL) {
            cancelled.add(record);
            return;
        }
        if (effect.kind() == Effect.Kind.CREATE) {
            created.add(record);
        }
        JsonNode before = effect.inferred() ? written.getOrDefault(record, effect.before()) : effect.before();
        written.put(record, effect.inferred() ? merge(before, effect.after()) : effect.after());
        values(effect.after())
                .forEach(value -> everWritten
                        .computeIfAbsent(value.field(), field -> new HashSet<>())
                        .add(value.text()));
        if (before.isMissingNode()) {
            return;
        }
        Field version = effect.origin().version();
        // An inferred write may name only the fields that it changes, so one that it leaves out isn't removed.
        Stream<Value> removable = effect.inferred() ? Stream.empty() : values(before);
        Stream.concat(values(effect.after()), removable).map(Value::field).forEach(field -> {
            if (!before.at(field).equals(effect.after().at(field))) {
                overwritten.add(Value.of(field, before));
                Value now = Value.of(field, effect.after());
                // Every write moves the version, whatever it says.
                if (version == null || !version.name().equals(now.name())) {
                    updatedTo.add(now);
                }
            }
        });
    }

    /** Nested objects are taken apart, so that an id in one doesn't hide a change beside it. */
    private static Stream<Value> values(JsonNode record) {
        return leaves(JsonPointer.empty(), record).map(field -> Value.of(field, record));
    }

    private static Stream<JsonPointer> leaves(JsonPointer parent, JsonNode object) {
        return object.properties().stream().flatMap(field -> {
            JsonPointer path = parent.appendProperty(field.getKey());
            return field.getValue().isObject() ? leaves(path, field.getValue()) : Stream.of(path);
        });
    }

    private static JsonNode merge(JsonNode before, JsonNode after) {
        ObjectNode merged = JsonNodeFactory.instance.objectNode();
        Stream.of(before, after)
                .forEach(fields -> fields.properties().forEach(field -> merged.set(field.getKey(), field.getValue())));
        return merged;
    }

    /** What the fault-free run had done and this one hasn't, to follow "had". */
    Optional<String> shortfall(Footprint faultFree) {
        if (!inferred && !faultFree.inferred && live() < faultFree.live()) {
            return Optional.of(fewer(faultFree.live() - live(), "live record"));
        }
        if (cancelled.size() < faultFree.cancelled.size()) {
            return Optional.of(fewer(faultFree.cancelled.size() - cancelled.size(), "cancellation"));
        }
        if (written.size() < faultFree.written.size()) {
            return Optional.of(fewer(faultFree.written.size() - written.size(), "write"));
        }
        ToLongFunction<Value> moved = recordsWithout();
        ToLongFunction<Value> shouldHaveMoved = faultFree.recordsWithout();
        return faultFree.overwritten.stream()
                .filter(old -> moved.applyAsLong(old) < shouldHaveMoved.applyAsLong(old))
                .findFirst()
                .map(old -> "not had the update of '" + old.name() + "' that the fault-free run made");
    }

    private static String fewer(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s") + " fewer than in the fault-free run";
    }

    private int live() {
        return gained.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Counts the records that don't hold a value. Each field is tallied once, however many of its values are asked for. */
    private ToLongFunction<Value> recordsWithout() {
        Map<JsonPointer, Map<Value, Long>> tallies = new HashMap<>();
        return value -> written.size()
                - tallies.computeIfAbsent(
                                value.field(),
                                field -> written.values().stream()
                                        .collect(groupingBy(record -> Value.of(field, record), counting())))
                        .getOrDefault(value, 0L);
    }

    /** Whether a sandbox holds a new record, or the cancellation or update that stands for success in the fault-free run. */
    boolean stays(Footprint faultFree) {
        Set<JsonPointer> updated = updatedTo.stream().map(Value::field).collect(toSet());
        return gained.values().stream().anyMatch(gain -> gain > 0 || (gain < 0 && !faultFree.cancelled.isEmpty()))
                || written.entrySet().stream()
                        .filter(record -> !cancelled.contains(record.getKey()))
                        .map(record -> updated.stream()
                                .map(field -> Value.of(field, record.getValue()))
                                .filter(updatedTo::contains)
                                .toList())
                        .anyMatch(updates -> updates.stream().noneMatch(faultFree::contradicts)
                                && updates.stream().anyMatch(faultFree.updatedTo::contains));
    }

    /** Whether an update tells of another outcome than this run's. */
    boolean isContradictedBy(Committed effect) {
        return effect.kind() == Effect.Kind.UPDATE && values(effect.after()).anyMatch(this::contradicts);
    }

    /** Whether this run wrote the field, and never with these words. A value with a digit may be a time or an id. */
    private boolean contradicts(Value other) {
        Set<String> texts = everWritten.get(other.field());
        return texts != null
                && !texts.contains(other.text())
                && WORDS.matcher(other.text()).matches();
    }

    /** How many records it created and then cancelled. */
    long undone() {
        return inferred
                ? Math.min(created.size(), cancelled.size())
                : created.stream().filter(cancelled::contains).count();
    }

    /** Whether each record that the fault-free run wrote has its like here, and those that are not live were undone. */
    boolean undoes(Footprint faultFree) {
        return undone() > 0 && written.size() >= faultFree.written.size();
    }

    boolean cancels() {
        return !cancelled.isEmpty();
    }

    boolean inferred() {
        return inferred;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    List<Entry> entries() {
        return entries;
    }

    /** The last effect, which gives a finding its target and resource. */
    Committed last() {
        return (Committed) entries.get(entries.size() - 1).event();
    }
}
