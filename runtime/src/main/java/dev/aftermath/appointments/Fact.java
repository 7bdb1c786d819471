package dev.aftermath.appointments;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;

/** One version of what a lead or an operator wants. */
@JsonNaming(SnakeCaseStrategy.class)
public record Fact(
        String eventId, String leadId, int version, String slot, String displayName, Type type, Status status) {
    public enum Type implements Word {
        REQUEST,
        OPERATOR
    }

    public Revision revision() {
        return new Revision(leadId, version);
    }
}
