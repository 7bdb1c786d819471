package dev.aftermath.leads.worker;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/** The body of a write to any of the three services. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Write(
        String leadId,
        int version,
        String slot,
        String displayName,
        String status,
        @Nullable String crmId,
        @Nullable String bookingId) {}
