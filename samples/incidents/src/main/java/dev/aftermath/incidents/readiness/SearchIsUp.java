package dev.aftermath.incidents.readiness;

import io.smallrye.health.api.HealthGroup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The bug is {@code @Readiness} on this check. A group keeps it apart from the fix. */
@HealthGroup("buggy-ready")
@ApplicationScoped
class SearchIsUp implements HealthCheck {
    private final SearchClient search;

    SearchIsUp(@RestClient SearchClient search) {
        this.search = search;
    }

    @Override
    public HealthCheckResponse call() {
        try {
            search.ping();
            return HealthCheckResponse.up("search");
        } catch (ProcessingException | WebApplicationException e) {
            return HealthCheckResponse.down("search");
        }
    }
}
