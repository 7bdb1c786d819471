package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.Values;
import dev.aftermath.sandbox.schema.Schema;
import dev.aftermath.sandbox.schema.Words;
import java.util.List;
import java.util.Map;

/** What an action such as {@code POST /charges/{id}/capture} leaves in its record. */
final class Actions {

    /** Words that move a record into a state, and so do nothing more when they come again. Each has the names of that state. */
    private static final Map<String, List<String>> TRANSITIONS = Map.ofEntries(
            Map.entry("capture", List.of("captured", "succeeded", "completed", "paid")),
            Map.entry("confirm", List.of("confirmed", "succeeded")),
            Map.entry("complete", List.of("completed", "complete", "succeeded")),
            Map.entry("authorize", List.of("authorized", "completed")),
            Map.entry("finalize", List.of("finalized", "open")),
            Map.entry("approve", List.of("approved")),
            Map.entry("accept", List.of("accepted")),
            Map.entry("activate", List.of("active")),
            Map.entry("resume", List.of("active")),
            Map.entry("enable", List.of("enabled", "active")),
            Map.entry("publish", List.of("published")),
            Map.entry("cancel", List.of("canceled", "cancelled", "voided")),
            Map.entry("void", List.of("voided", "void", "canceled", "cancelled")),
            Map.entry("reject", List.of("rejected")),
            Map.entry("decline", List.of("declined")),
            Map.entry("revoke", List.of("revoked")),
            Map.entry("release", List.of("released")),
            Map.entry("expire", List.of("expired")),
            Map.entry("close", List.of("closed")),
            Map.entry("archive", List.of("archived")),
            Map.entry("pause", List.of("paused")),
            Map.entry("suspend", List.of("suspended")),
            Map.entry("deactivate", List.of("inactive")),
            Map.entry("disable", List.of("disabled", "inactive")));

    private Actions() {}

    /** Changes {@code record} itself. Its status moves only where the schema lists a value for the new state. */
    static void note(ObjectNode record, String method, String action, Schema schema) {
        String verb = Words.plain(action);
        ObjectNode counts = record.withObjectProperty(Values.ACTIONS);
        boolean addsUp = method.equals("POST") && !TRANSITIONS.containsKey(verb);
        counts.put(action, addsUp ? counts.path(action).asInt() + 1 : 1);
        List<String> states = TRANSITIONS.getOrDefault(verb, List.of(verb.replaceFirst("e?$", "ed")));
        schema.fields().stream()
                .filter(Words::isStatus)
                .forEach(status -> states.stream()
                        .flatMap(state -> schema.field(status).usual().constants().stream()
                                .filter(constant ->
                                        Words.plain(constant.asText()).equals(state)))
                        .findFirst()
                        .ifPresent(constant -> record.set(status, constant)));
    }
}
