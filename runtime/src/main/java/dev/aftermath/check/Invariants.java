package dev.aftermath.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is true of a write in every fault-free run, beyond the values that it stores: where it is sent, with which headers,
 * which earlier record it changes, and what that record's lists then hold. Each such fact must hold in a trial too. One whose value differs from run to run must
 * only be there.
 */
final class Invariants {
    // These tell how a request travels, and not what it does.
    private static final Pattern INCIDENTAL =
            Pattern.compile("(?i).*(trace|span|b3|baggage|correlation|request-?_?id|cookie|retr(y|ies)|attempt).*"
                    + "|(content|transfer|accept|if|http2)-.*|accept|connection|expect|upgrade|user-agent|host|:.*");
    // These may be renewed for an attempt.
    private static final Pattern RENEWED =
            Pattern.compile("(?i).*(auth|token|sig|digest|nonce|key|session|date|time|deadline|version|rev).*");
    private static final Pattern ELEMENT = Pattern.compile("\\[\\d.*");
    private static final String ANY = "*";

    /**
     * A write, or all that was done to a record.
     *
     * @param kind equal for the writes that are compared with each other
     * @param facts values by their names in a message
     */
    private record Write(String kind, Change change, Map<String, String> facts) {}

    private final Map<Rules.Place, Expectation> baseline;

    // The same few names come with every request.
    private final Predicate<String> isIncidental = remembering(INCIDENTAL);
    private final Predicate<String> isRenewed = remembering(RENEWED);

    /** For each kind of write, the values that each fact may have. */
    private final Map<String, Map<String, Set<String>>> usual = new HashMap<>();

    Invariants(List<State> runs, Map<Rules.Place, Expectation> baseline) {
        this.baseline = baseline;
        List<Map<String, List<Write>>> byRun = runs.stream()
                .map(run -> writesIn(run).collect(groupingBy(Write::kind)))
                .toList();
        byRun.get(0).forEach((kind, first) -> {
            Map<String, Set<String>> facts = new LinkedHashMap<>();
            for (String name : first.get(0).facts().keySet()) {
                List<Set<String>> values = byRun.stream()
                        .map(run -> run.getOrDefault(kind, List.of()).stream()
                                .map(write -> write.facts().getOrDefault(name, ""))
                                .collect(toSet()))
                        .distinct()
                        .toList();
                if (values.stream().noneMatch(inRun -> inRun.contains(""))) {
                    facts.put(name, values.size() == 1 ? values.get(0) : Set.of(ANY));
                }
            }
            usual.put(kind, facts);
        });
    }

    private static Predicate<String> remembering(Pattern names) {
        Map<String, Boolean> known = new HashMap<>();
        return name -> known.computeIfAbsent(name, first -> names.matcher(name).matches());
    }

    private Stream<Write> writesIn(State state) {
        return state.places().stream()
                .flatMap(place -> state.at(place).stream().flatMap(record -> {
                    if (record.first().is(Origin.Trait.REMOTE)) {
                        return record.steps().stream()
                                .flatMap(step ->
                                        Stream.ofNullable(step.cause()).map(call -> request(step, call, state)));
                    }
                    Expectation expected = baseline.get(place);
                    if (expected == null
                            || !record.existedBefore()
                            || record.expires()
                            || record.first().is(Origin.Trait.KEYLESS)) {
                        return Stream.empty();
                    }
                    Map<String, List<String>> lists = changedLists(record, state);
                    boolean isWork = record.removed() || expected.showsWork(record) || !lists.isEmpty();
                    return isWork ? Stream.of(earlierRecord(record, lists, state)) : Stream.empty();
                }));
    }

    private Write request(Change change, CallRecord call, State state) {
        Map<String, String> facts = new LinkedHashMap<>();
        BiConsumer<String, Map.Entry<String, String>> add = (part, named) -> {
            String name = named.getKey().toLowerCase(Locale.ROOT);
            if (!isIncidental.test(name)) {
                boolean varies = isRenewed.test(name) || Values.isTime(named.getValue());
                facts.put(part + " '" + name + "'", varies ? ANY : "=" + state.withoutIds(named.getValue()));
            }
        };
        String[] url = call.path().split("[?&]", -1);
        facts.put("path", state.withoutIds(url[0]));
        Stream.of(url)
                .skip(1)
                .map(parameter -> parameter.split("=", 2))
                .forEach(pair -> add.accept("parameter", Map.entry(pair[0], pair[pair.length - 1])));
        call.head().headers().lines().forEach(line -> add.accept("header", line));
        return new Write(change.effect().target() + " " + change.place(), change, facts);
    }

    /** A record that was made for the trial has a key of its own each time, but holds the trial's id. */
    private static Write earlierRecord(NetChange record, Map<String, List<String>> changedLists, State state) {
        RecordChange first = record.first().effect();
        String which = state.mentionsTheTrial(first.id().key() + first.before())
                ? "{id}"
                : first.id().key();
        Map<String, String> facts = new LinkedHashMap<>(Map.of("record", which));
        changedLists.forEach((name, values) -> facts.put("content of '" + name + "'", values.toString()));
        return new Write(first.target() + " " + first.resource() + " " + record.removed(), record.last(), facts);
    }

    private static Map<String, List<String>> changedLists(NetChange record, State state) {
        Map<String, List<String>> lists = listsIn(record.last().effect().after(), state);
        lists.entrySet()
                .removeAll(listsIn(record.first().effect().before(), state).entrySet());
        return lists;
    }

    /** The values in each list of a record, in an order of their own, since elements move as a list changes. */
    private static Map<String, List<String>> listsIn(JsonNode record, State state) {
        return Values.of(record).entrySet().stream()
                .filter(field -> ELEMENT.matcher(field.getKey()).find() && !Values.isTime(field.getValue()))
                .filter(field -> !INCIDENTAL.matcher(field.getKey()).matches())
                .sorted(Map.Entry.comparingByValue(Comparator.comparing(state::withoutIds)))
                .collect(groupingBy(
                        field -> ELEMENT.matcher(field.getKey()).replaceFirst(""),
                        TreeMap::new,
                        mapping(field -> state.withoutIds(field.getValue()), Collectors.toList())));
    }

    Optional<Difference> brokenIn(State state) {
        return writesIn(state)
                .flatMap(write -> usual.getOrDefault(write.kind(), Map.of()).entrySet().stream()
                        .filter(fact -> !holds(write, fact.getKey(), fact.getValue()))
                        .map(fact -> difference(write, fact.getKey())))
                .findFirst();
    }

    /** Only the start of a long list is read, so a list that varies may show no change at all. */
    private static boolean holds(Write write, String fact, Set<String> allowed) {
        String value = write.facts().get(fact);
        return allowed.contains(ANY)
                ? value != null || !write.change().is(Origin.Trait.REMOTE)
                : value != null && allowed.contains(value);
    }

    /** It shows no value, as any of these may be a secret. */
    private static Difference difference(Write write, String fact) {
        Change change = write.change();
        String text;
        if (!change.is(Origin.Trait.REMOTE)) {
            text = "a write to " + change.place() + " differs from the fault-free runs in the " + fact;
        } else if (write.facts().containsKey(fact)) {
            text = change.place() + " had landed with another " + fact + " than in the fault-free runs";
        } else {
            text = change.place() + " had landed without the " + fact + ", which it has in each fault-free run";
        }
        return new Difference(
                Difference.Type.WRONG, change, text, List.of(change.sent(), change.seq()), List.of(change.place()));
    }
}
