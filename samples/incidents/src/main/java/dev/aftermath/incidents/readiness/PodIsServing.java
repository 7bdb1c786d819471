package dev.aftermath.incidents.readiness;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Says only what another pod could do better. */
@Readiness
@ApplicationScoped
class PodIsServing implements HealthCheck {
    private volatile boolean serving;

    void started(@Observes StartupEvent event) {
        serving = true;
    }

    void stopping(@Observes ShutdownEvent event) {
        serving = false;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("serving").status(serving).build();
    }
}
