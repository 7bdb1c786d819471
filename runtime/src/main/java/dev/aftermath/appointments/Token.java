package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/** One thing that a scenario does, either {@code at} a tick or {@code after} a barrier. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Token(
        String tokenId,
        Kind action,
        @Nullable Long at,
        @Nullable Barrier after,
        @Nullable String event,
        @Nullable String deliveryId,
        boolean pinned) {
    public enum Kind implements Word {
        DELIVER,
        MANUAL_STATUS,
        RESTART_WORKER,
        WAKE
    }

    /** Whether a reducer may delete it. */
    public boolean optional() {
        return !pinned && action != Kind.MANUAL_STATUS;
    }
}
