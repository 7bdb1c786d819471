package dev.aftermath.orders;

import io.smallrye.faulttolerance.api.CustomBackoff;
import io.smallrye.faulttolerance.api.RetryWhen;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "payments")
public interface PaymentClient {
    record Charge(String orderId, String sku) {}

    /** The key comes from the order, so it is the same for our retries and for the caller's. */
    @POST
    @Path("/charges")
    @Retry(maxRetries = 2, delay = 20, jitter = 0)
    @RetryWhen(exception = Transient.class)
    @CustomBackoff(RetryAfter.class)
    void charge(@HeaderParam("Idempotency-Key") String key, Charge charge);
}
