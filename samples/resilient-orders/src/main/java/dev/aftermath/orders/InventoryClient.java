package dev.aftermath.orders;

import io.smallrye.faulttolerance.api.CustomBackoff;
import io.smallrye.faulttolerance.api.RetryWhen;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
public interface InventoryClient {
    @GET
    @Path("/stock/{sku}")
    @Retry(maxRetries = 2, delay = 20, jitter = 0)
    @RetryWhen(exception = Transient.class)
    @CustomBackoff(RetryAfter.class)
    @CircuitBreaker(requestVolumeThreshold = 6, failureRatio = 1, delay = 3000)
    int stock(String sku);
}
