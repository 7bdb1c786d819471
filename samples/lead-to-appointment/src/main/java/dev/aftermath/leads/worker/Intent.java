package dev.aftermath.leads.worker;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;

/** What a lead, or an operator on its behalf, wants. A higher version replaces a lower one. */
@JsonNaming(SnakeCaseStrategy.class)
public record Intent(String leadId, int version, String slot, String displayName, String status) {
    public static final String OPEN = "open";
    public static final String PRIORITY = "priority";
    public static final String CLOSED = "closed";
}
