package shop;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/")
public class Shop {
    @RestClient
    InventoryClient inventory;

    @RestClient
    PaymentClient payments;

    @POST
    @Path("/orders")
    @Timeout(8000)
    @CircuitBreaker(requestVolumeThreshold = 1, delay = 60_000)
    @Fallback(fallbackMethod = "unavailable")
    public Response order() {
        inventory.reserve("order-1", new Order("1"));
        return Response.status(201).build();
    }

    @POST
    @Path("/checkout/{orderId}")
    public Response checkout(String orderId) {
        try {
            payments.charge("checkout-" + orderId, new Order(orderId));
            return Response.status(201).build();
        } catch (ProcessingException | WebApplicationException failed) {
            return unavailable();
        }
    }

    @GET
    @Path("/price")
    public String price() {
        return "1999";
    }

    Response unavailable() {
        return Response.status(503).build();
    }
}
