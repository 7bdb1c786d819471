package dev.aftermath.quarkus.client.faulttolerance;

import dev.aftermath.quarkus.target.Cleanup;
import io.smallrye.faulttolerance.api.CircuitBreakerMaintenance;
import jakarta.inject.Singleton;

/** Closes every circuit breaker, named or not. */
@Singleton
public class BreakerCleanup implements Cleanup {

    private final CircuitBreakerMaintenance breakers;

    BreakerCleanup(CircuitBreakerMaintenance breakers) {
        this.breakers = breakers;
    }

    @Override
    public void resetBreakers() {
        breakers.resetAll();
    }
}
