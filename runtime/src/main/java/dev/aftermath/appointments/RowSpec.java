package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as a scenario gives it. What it leaves out takes its default in {@code initial}, and is not compared in {@code expected}.
 *
 * @param kind a label, which is never compared
 */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RowSpec(
        String leadId,
        @Nullable Integer version,
        @Nullable String slot,
        @Nullable String displayName,
        @Nullable Status status,
        @Nullable List<String> operatorTags,
        @Nullable String crmId,
        @Nullable String bookingId,
        @Nullable String kind) {}
