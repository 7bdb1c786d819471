package dev.aftermath.incidents.payments;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** A caller who hears nothing checks out again. */
@Path("/checkout")
public class Checkout {
    private final PaymentClient payments;

    Checkout(@RestClient PaymentClient payments) {
        this.payments = payments;
    }

    @POST
    @Path("/buggy/{orderId}")
    public void buggy(String orderId) {
        payments.charge(new Charge(orderId, 1999));
    }

    @POST
    @Path("/fixed/{orderId}")
    public void fixed(String orderId) {
        payments.chargeOnce("checkout-" + orderId, new Charge(orderId, 1999));
    }
}
