package dev.aftermath.incidents.payments;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Retries by itself, and does send an idempotency key. */
@Path("/renewals")
@Retry(maxRetries = 1, jitter = 0, retryOn = ProcessingException.class)
public class Renewal {
    private final PaymentClient payments;
    private final AtomicLong issuedTokens = new AtomicLong();

    Renewal(@RestClient PaymentClient payments) {
        this.payments = payments;
    }

    /** The key holds a token that lives for one attempt, so a retry looks like a new payment. */
    @POST
    @Path("/buggy/{orderId}")
    public void buggy(String orderId) {
        payments.chargeOnce("renewal-" + orderId + "-" + issuedTokens.incrementAndGet(), new Charge(orderId, 900));
    }

    /** The key holds only what makes this payment the same payment. */
    @POST
    @Path("/fixed/{orderId}")
    public void fixed(String orderId) {
        payments.chargeOnce("renewal-" + orderId, new Charge(orderId, 900));
    }
}
