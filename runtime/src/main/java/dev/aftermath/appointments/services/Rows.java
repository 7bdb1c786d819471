package dev.aftermath.appointments.services;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Status;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns rows into the store's JSON and back. By hand, since it is on every write's path. */
final class Rows {
    private Rows() {}

    static dev.aftermath.sandbox.Row stored(Row row) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", row.id())
                .put("lead_id", row.leadId())
                .put("version", row.version())
                .put("slot", row.slot())
                .put("display_name", row.displayName())
                .put("status", row.status().word());
        if (row.operatorTags() != null) {
            row.operatorTags().forEach(json.putArray("operator_tags")::add);
        }
        if (row.crmId() != null) {
            json.put("crm_id", row.crmId());
        }
        if (row.bookingId() != null) {
            json.put("booking_id", row.bookingId());
        }
        return new dev.aftermath.sandbox.Row(row.id(), row.leadId(), json.put("active", true));
    }

    static Row of(JsonNode json, boolean active) {
        return new Row(
                json.path("id").asText(),
                json.path("lead_id").asText(),
                json.path("version").asInt(),
                json.path("slot").asText(),
                json.path("display_name").asText(),
                status(json).orElseThrow(),
                json.has("operator_tags")
                        ? json.path("operator_tags")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()
                        : null,
                json.path("crm_id").textValue(),
                json.path("booking_id").textValue(),
                active);
    }

    static Optional<Status> status(JsonNode json) {
        return Stream.of(Status.values())
                .filter(status -> status.word().equals(json.path("status").textValue()))
                .findAny();
    }
}
