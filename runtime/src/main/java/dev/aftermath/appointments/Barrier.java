package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/** A point in a run at which tokens fire. The parts that its point doesn't take are null. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Barrier(
        Point point,
        @Nullable String eventId,
        @Nullable Service service,
        @Nullable String leadId,
        @Nullable Integer version) {
    public enum Point implements Word {
        RECEIPT_DURABLE,
        WORKER_COMPLETED,
        EFFECT_COMMITTED,
        RATE_LIMITED,
        UNAVAILABLE
    }

    public static Barrier receipt(String eventId) {
        return new Barrier(Point.RECEIPT_DURABLE, eventId, null, null, null);
    }

    public static Barrier completion(Revision job) {
        return new Barrier(Point.WORKER_COMPLETED, null, null, job.leadId(), job.version());
    }

    public static Barrier at(Point point, Service service, Revision job) {
        return new Barrier(point, null, service, job.leadId(), job.version());
    }

    @JsonProperty
    public @Nullable String operation() {
        return service == null ? null : service.operation();
    }
}
