package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run's story. Effects and attempts carry the {@code seq} of their entry.
 *
 * @param service where it happened, or null for the worker
 * @param fault the id of the fault that struck, on a {@code FAULT} or a {@code CRASH}
 */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TimelineEntry(
        long seq,
        long tick,
        Kind kind,
        @Nullable Service service,
        @Nullable String leadId,
        @Nullable Integer version,
        @Nullable String fault,
        String text) {
    /** A {@code READ} stands for its reply too. An {@code ATTEMPT} is a write, and ends in a {@code REPLY} or a {@code FAULT}. */
    public enum Kind implements Word {
        DELIVERY,
        READ,
        ATTEMPT,
        EFFECT,
        OPERATOR_EDIT,
        REPLY,
        FAULT,
        CRASH,
        RESTART,
        WAKE,
        CLAIM
    }

    @Override
    public String toString() {
        return "tick " + tick + ": " + text;
    }
}
