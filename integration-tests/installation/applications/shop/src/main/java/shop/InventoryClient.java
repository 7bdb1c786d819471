package shop;

import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
public interface InventoryClient {
    @POST
    @Path("/reservations")
    void reserve(@HeaderParam("Idempotency-Key") String key, Order order);
}
