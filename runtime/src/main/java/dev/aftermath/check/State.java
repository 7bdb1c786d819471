package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.redact.TrialIds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The sum of some of a trial's changes: each record that they touched, by its place. What the test allows is left out. */
final class State {

    private static final Pattern TOKEN = Pattern.compile("[\\w-]+");

    private final Map<Rules.Place, List<NetChange>> places = new LinkedHashMap<>();
    private final Set<String> issued = new HashSet<>();
    private final Set<String> stored = new HashSet<>();
    private final String trialId;
    private final String rivalId;
    private final boolean mayCache;

    State(Trace trace, Predicate<Change> counted, Rules rules) {
        trialId = trace.trialId();
        rivalId = TrialIds.rivalOf(trialId);
        mayCache = trace.attempts().stream().anyMatch(call -> !call.write())
                || trace.changes().stream().anyMatch(change -> !change.is(Origin.Trait.EXPIRING));
        Map<List<String>, List<Change>> records = new LinkedHashMap<>();
        Map<JsonNode, List<String>> byContent = new HashMap<>();
        for (Change change : trace.changes()) {
            if (change.effect().kind() == Effect.Kind.CREATE
                    && !change.effect().id().issued().isEmpty()) {
                issued.add(change.effect().id().issued());
                if (!change.effect().inferred()) {
                    stored.add(change.effect().id().issued());
                }
            }
            if (counted.test(change) && !rules.allowed().covers(change)) {
                records.computeIfAbsent(recordOf(change.effect(), byContent), first -> new ArrayList<>())
                        .add(change);
            }
        }
        for (List<Change> steps : records.values()) {
            places.computeIfAbsent(rules.placeOf(steps.get(0).effect()), first -> new ArrayList<>())
                    .add(new NetChange(steps, rules, this::withPlaceholders, stored::contains));
        }
    }

    /** A record with no key is the one that an earlier change left with this content. */
    private static List<String> recordOf(RecordChange change, Map<JsonNode, List<String>> byContent) {
        if (!change.origin().is(Origin.Trait.KEYLESS)) {
            return change.record();
        }
        List<String> earlier = byContent.remove(change.before());
        List<String> record = earlier != null && earlier.get(1).equals(change.resource()) ? earlier : change.record();
        if (!change.after().isMissingNode()) {
            byContent.put(change.after(), record);
        }
        return record;
    }

    /** A number stays as it is, since an amount may equal an id by chance. */
    private String withPlaceholders(String text) {
        return replacing(text, token -> isIssued(token) && !isAllDigitsOrNone(token));
    }

    /** For a text that names records, as a path does. */
    String withoutIds(String text) {
        return replacing(text, this::isIssued);
    }

    private String replacing(String text, Predicate<String> isId) {
        String anonymous = text.replace(trialId, "{id}").replace(rivalId, "{id}'");
        return issued.isEmpty()
                ? anonymous
                : TOKEN.matcher(anonymous).replaceAll(token -> isId.test(token.group()) ? "{id}" : "$0");
    }

    static boolean differOnlyInTheCaller(String one, String other) {
        return !one.equals(other) && one.replace("{id}'", "{id}").equals(other.replace("{id}'", "{id}"));
    }

    boolean mentionsTheTrial(String text) {
        return text.contains(trialId) || text.contains(rivalId);
    }

    private static boolean isAllDigitsOrNone(String token) {
        return token.chars().allMatch(Character::isDigit) || token.chars().noneMatch(Character::isDigit);
    }

    /** Whether a value is the id of a record that the trial made. */
    boolean isIssued(String value) {
        return issued.contains(value);
    }

    /** Whether the run read or wrote anything of which a key that expires could be a copy. If not, such keys are its work. */
    boolean mayCache() {
        return mayCache;
    }

    Set<Rules.Place> places() {
        return places.keySet();
    }

    List<NetChange> at(Rules.Place place) {
        return places.getOrDefault(place, List.of());
    }

    /** In the order of their first changes. */
    List<NetChange> records() {
        return places.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(record -> record.first().seq()))
                .toList();
    }
}
