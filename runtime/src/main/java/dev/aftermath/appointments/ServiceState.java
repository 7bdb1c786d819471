package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sandbox's answer to {@code GET /state}. */
public record ServiceState(List<Row> items, List<Change> effects, List<Attempt> attempts) {
    /** A committed effect or an operator's edit, with the lead's active rows around it. */
    @JsonNaming(SnakeCaseStrategy.class)
    public record Change(
            long seq, long tick, String leadId, int version, Kind effect, List<Row> before, List<Row> after) {
        public enum Kind implements Word {
            CREATE,
            UPDATE,
            CANCEL,
            WITHDRAW,
            OPERATOR_EDIT
        }

        public boolean committed() {
            return effect != Kind.OPERATOR_EDIT;
        }

        public boolean writes() {
            return effect == Kind.CREATE || effect == Kind.UPDATE;
        }
    }

    /**
     * A write, whatever became of it.
     *
     * @param outcome what the sandbox did, or the fault that turned it away
     * @param fault the id of the fault that struck it, as when its reply was lost
     * @param clientEvent its {@code X-Faultleaf-Event}, if it had one
     * @param clientTick its {@code X-Faultleaf-Tick}, if it had one
     */
    @JsonNaming(SnakeCaseStrategy.class)
    public record Attempt(
            long seq,
            long tick,
            String leadId,
            int version,
            String method,
            @Nullable String key,
            Outcome outcome,
            @Nullable String fault,
            @Nullable Long retryAfter,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String clientEvent,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String clientTick) {
        public enum Outcome implements Word {
            COMMITTED,
            NOOP,
            REPLAYED,
            REFUSED,
            RATE_LIMITED,
            UNAVAILABLE
        }
    }

    public List<Row> activeItems() {
        return items.stream().filter(Row::active).toList();
    }

    public List<Change> committedEffects() {
        return effects.stream().filter(Change::committed).toList();
    }
}
