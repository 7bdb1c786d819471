package dev.aftermath.it;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/")
public class OrderResource {

    private final InventoryClient inventory;

    OrderResource(@RestClient InventoryClient inventory) {
        this.inventory = inventory;
    }

    /** One failure opens the breaker for an hour, so only a reset lets the next order through. */
    @POST
    @Path("/orders")
    @Timeout(3000)
    @CircuitBreaker(requestVolumeThreshold = 1, delay = 3_600_000)
    @Fallback(fallbackMethod = "unavailable")
    public Response order() {
        return Response.status(Response.Status.CREATED)
                .entity(inventory.reserve(1, "order-1", "one"))
                .build();
    }

    Response unavailable() {
        return Response.status(Response.Status.SERVICE_UNAVAILABLE).build();
    }

    @GET
    @Path("/ping")
    public String ping() {
        return "pong";
    }
}
