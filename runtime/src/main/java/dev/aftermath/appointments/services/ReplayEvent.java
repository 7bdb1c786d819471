package dev.aftermath.appointments.services;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Event;
import java.util.List;

/** What a replay adds to the history, beside the calls, strikes and effects. */
public sealed interface ReplayEvent extends Event {
    record Delivered(Fact fact, String deliveryId) implements ReplayEvent {}

    /** An operator's edit of the CRM. */
    record Edited(Fact fact, List<Row> before, List<Row> after) implements ReplayEvent {}

    /** A sandbox's change, with all the active rows of its lead before and after. */
    record Wrote(RecordChange change, List<JsonNode> before, List<JsonNode> after) implements ReplayEvent {}

    record Claimed(WorkClaim claim) implements ReplayEvent {}

    record Crashed(String faultId) implements ReplayEvent {}

    record Restarted() implements ReplayEvent {}

    record Woke() implements ReplayEvent {}
}
