package dev.aftermath.leads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work for one intent, as last checkpointed.
 *
 * @param phase the service that the next write goes to
 * @param attempts writes sent, over all phases
 * @param nextDue the second of the next attempt, or 0 where the job waits for nothing
 * @param closing whether the lead is closed, so that the job undoes the appointment
 * @param pinnedStatus the status in this phase's first attempt, which its retries must repeat
 */
public record Job(
        long id,
        Intent intent,
        State state,
        Service phase,
        int attempts,
        long nextDue,
        boolean closing,
        @Nullable String pinnedStatus,
        @Nullable String crmId,
        @Nullable String bookingId) {

    /** The job as it is recorded before a write is sent. */
    Job attempting(String operatorStatus) {
        if (closing || operatorStatus.equals(Intent.CLOSED)) {
            // A lead that closes after its booking was made goes back to cancel it.
            Service next = !closing && phase == Service.NOTIFICATIONS ? Service.CALENDAR : phase;
            return new Job(id, intent, state, next, attempts + 1, nextDue, true, Intent.CLOSED, crmId, null);
        }
        String status = Objects.requireNonNullElse(pinnedStatus, operatorStatus);
        return new Job(id, intent, state, phase, attempts + 1, nextDue, false, status, crmId, bookingId);
    }

    Job acknowledged(Items reply) {
        String row = reply.first().map(Items.Item::id).orElse(null);
        return switch (phase) {
            case CRM -> new Job(id, intent, state, Service.CALENDAR, attempts, 0, closing, null, row, null);
            case CALENDAR -> new Job(id, intent, state, Service.NOTIFICATIONS, attempts, 0, closing, null, crmId, row);
            case NOTIFICATIONS -> ended(closing ? State.BLOCKED : State.COMPLETE);
        };
    }

    public Job waitingUntil(long due) {
        return new Job(id, intent, state, phase, attempts, due, closing, pinnedStatus, crmId, bookingId);
    }

    public Job ended(State outcome) {
        return new Job(id, intent, outcome, phase, attempts, 0, closing, null, crmId, bookingId);
    }

    /** The same on every retry, in this process and the next. */
    public String idempotencyKey() {
        String lead = URLEncoder.encode(intent.leadId(), UTF_8);
        return phase.word() + ":" + lead + ":" + intent.version() + (closing ? ":close" : ":ensure");
    }

    public Write write() {
        String status = Objects.requireNonNullElse(pinnedStatus, intent.status());
        return new Write(
                intent.leadId(), intent.version(), intent.slot(), intent.displayName(), status, crmId, bookingId);
    }

    /** The services that have yet to acknowledge a write. */
    public List<Service> remaining() {
        boolean done = state == State.COMPLETE || state == State.BLOCKED;
        return Stream.of(Service.values())
                .filter(service -> !done && service.compareTo(phase) >= 0)
                .toList();
    }
}
