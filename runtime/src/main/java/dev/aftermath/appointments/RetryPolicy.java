package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;

/** Whether the worker kept to every {@code Retry-After}. */
@JsonPropertyOrder({"passed", "errors"})
public record RetryPolicy(List<Breach> errors) {
    public enum Requirement {
        RETRY_AFTER_RESPECTED,
        DURABLE_RETRY_DUE
    }

    /** Its tick is when the attempt came, or is due. */
    @JsonNaming(SnakeCaseStrategy.class)
    public record Breach(Requirement rule, Service service, String leadId, int version, long tick, long notBefore) {
        @Override
        public String toString() {
            return "%s: the write of %s v%d to %s %s tick %d, but Retry-After asked it to wait until tick %d"
                    .formatted(
                            rule,
                            leadId,
                            version,
                            service.word(),
                            rule == Requirement.DURABLE_RETRY_DUE ? "is due at" : "came at",
                            tick,
                            notBefore);
        }
    }

    @JsonProperty
    public boolean passed() {
        return errors.isEmpty();
    }
}
