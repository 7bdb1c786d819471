package dev.aftermath.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The text of a scenario with many leads, each of which asks once and must end up with its appointment. */
final class Crowd {

    private Crowd() {}

    /** In {@code arrival} (a tick) and in each fault, {@code #} stands for the lead's number. */
    static String yaml(int leads, long horizon, String arrival, List<String> faults) {
        String rows = each(leads, i -> "{lead_id: L#, version: 1}");
        return """
                schema_version: 1
                id: crowd
                title: A crowd
                horizon: %d
                facts: {%s}
                schedule: [%s]
                faults: [%s]
                expected: {services: {crm: [%s], calendar: [%s], notifications: [%s]}, claims: [%s]}
                """.formatted(
                horizon,
                each(leads, i -> "E#: {lead_id: L#, version: 1, slot: A, display_name: Sample}"),
                each(leads, i -> "{token_id: T#, action: deliver, event: E#, delivery_id: D#, at: " + arrival + "}"),
                each(faults.size(), i -> "{id: F#, lead_id: L#, version: 1, " + faults.get(i) + "}"),
                rows,
                rows,
                rows,
                each(leads, i -> "{lead_id: L#, state: complete}"));
    }

    private static String each(int count, IntFunction<String> entry) {
        return IntStream.range(0, count)
                .mapToObj(i -> entry.apply(i).replace("#", Integer.toString(i)))
                .collect(joining(",\n  "));
    }
}
