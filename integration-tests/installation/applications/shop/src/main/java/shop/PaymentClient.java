package shop;

import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "payments")
public interface PaymentClient {
    @POST
    @Path("/charges")
    void charge(@HeaderParam("Idempotency-Key") String key, Order order);
}
