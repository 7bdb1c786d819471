package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What must hold at the horizon.
 *
 * @param services the active rows; a service that is left out is not compared
 */
@JsonNaming(SnakeCaseStrategy.class)
public record Expected(Map<Service, List<RowSpec>> services, List<ClaimSpec> claims, boolean forbidOldNotifications) {
    @JsonNaming(SnakeCaseStrategy.class)
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ClaimSpec(
            String leadId,
            @Nullable Integer version,
            WorkClaim.State state,
            @Nullable List<Service> remaining) {}
}
