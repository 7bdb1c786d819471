package dev.aftermath.incidents.payments;

import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "payments")
@Path("/charges")
public interface PaymentClient {
    @POST
    void charge(Charge charge);

    @POST
    void chargeOnce(@HeaderParam("Idempotency-Key") String key, Charge charge);
}
