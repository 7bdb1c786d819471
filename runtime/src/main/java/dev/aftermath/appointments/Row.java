package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A contact, booking or confirmation. Only contacts have tags, and only the later services have references. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Row(
        String id,
        String leadId,
        int version,
        String slot,
        String displayName,
        Status status,
        @Nullable List<String> operatorTags,
        @Nullable String crmId,
        @Nullable String bookingId,
        boolean active) {
    public Revision revision() {
        return new Revision(leadId, version);
    }
}
