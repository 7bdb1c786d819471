package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worker says of one job.
 *
 * @param nextDue the tick of its next attempt, or null where none is to come
 * @param remaining the services that it has still to write to, in order
 */
@JsonNaming(SnakeCaseStrategy.class)
public record WorkClaim(
        String leadId,
        int version,
        State state,
        int attempts,
        @Nullable Long nextDue,
        List<Service> remaining) {
    public enum State implements Word {
        COMPLETE,
        PENDING,
        BLOCKED,
        EXHAUSTED
    }

    public WorkClaim {
        remaining = List.copyOf(remaining);
    }

    /** The next service, or {@code done}. */
    @JsonProperty
    public String phase() {
        return remaining.isEmpty() ? "done" : remaining.get(0).word();
    }

    public Revision revision() {
        return new Revision(leadId, version);
    }
}
