package dev.aftermath.quarkus.client.faulttolerance;

import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.internals.FaultToleranceInternals;
import dev.aftermath.quarkus.target.Cleanup;
import io.quarkus.runtime.Startup;
import io.smallrye.faulttolerance.api.CircuitBreakerMaintenance;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Closes every circuit breaker. It hears of each as a call passes it, since
 * SmallRye's {@code resetAll} knows only of those that have a name or come from an annotation.
 */
@Singleton
@Startup(0)
public class BreakerCleanup implements Cleanup {

    private final Set<Object> used = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final Runnable stopListening = Probe.BREAKER.listen((breaker, detail) -> used.add(breaker));
    private final CircuitBreakerMaintenance known;

    BreakerCleanup(CircuitBreakerMaintenance known) {
        this.known = known;
    }

    @Override
    public void resetBreakers() {
        // One of these may have opened before this bean began to listen.
        known.resetAll();
        used.forEach(FaultToleranceInternals::reset);
    }

    @PreDestroy
    void stop() {
        stopListening.run();
    }
}
