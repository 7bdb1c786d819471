package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A fault as a scenario spells it.
 *
 * @param occurrence which attempt it strikes, or null for all
 * @param retryAfter null for the modes that send no {@code Retry-After}
 */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ScenarioFault(
        String id,
        Service service,
        String leadId,
        int version,
        @JsonIgnore @Nullable Integer occurrence,
        Mode mode,
        @Nullable Long retryAfter,
        @Nullable Long through) {
    public enum Mode implements Word {
        TIMEOUT_AFTER_COMMIT,
        RATE_LIMIT_BEFORE_COMMIT,
        UNAVAILABLE_BEFORE_COMMIT,
        CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT
    }

    @JsonProperty
    public String operation() {
        return service.operation();
    }

    /** Jackson would drop a property that is named as an ignored component is, so this one is added last. */
    @JsonAnyGetter
    Map<String, Object> spelledOccurrence() {
        return Map.of("occurrence", occurrence == null ? "all" : occurrence);
    }
}
