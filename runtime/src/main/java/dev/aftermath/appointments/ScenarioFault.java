package dev.aftermath.appointments;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Selector;
import dev.aftermath.fault.SyntheticReply;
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

    /** The ordinary fault that it is. A crash is a lost reply whose strike makes the replay kill the worker. */
    public Fault toFault() {
        Selector writes = Selector.ALL
                .writes()
                .field("lead_id", leadId)
                .field("version", Integer.toString(version))
                .through(through == null ? Long.MAX_VALUE : through);
        return new Fault(
                occurrence == null ? writes : writes.after(occurrence - 1).first(1),
                switch (mode) {
                    case TIMEOUT_AFTER_COMMIT, CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT ->
                        Action.Delivery.LOSES_REPLY;
                    case RATE_LIMIT_BEFORE_COMMIT -> new Action.RateLimits(requireNonNull(retryAfter));
                    case UNAVAILABLE_BEFORE_COMMIT ->
                        new Action.RespondsWith(
                                new SyntheticReply(503)
                                        .withHeader(
                                                "Retry-After",
                                                requireNonNull(retryAfter).toString()),
                                false);
                });
    }
}
