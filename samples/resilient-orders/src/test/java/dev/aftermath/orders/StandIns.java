package dev.aftermath.orders;

import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;

/** The dependencies that store nothing. Payments have a sandbox. */
@Path("/stand-ins")
public class StandIns {
    @GET
    @Path("/stock/{sku}")
    public int stock(String sku) {
        return 5;
    }

    @GET
    @Path("/titles/{sku}")
    public String title(String sku) {
        return "A " + sku;
    }

    @GET
    @Path("/related/{sku}")
    public List<String> related(String sku) {
        return List.of("ink");
    }

    @GET
    @Path("/tracking/{orderId}")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    public Multi<String> track(String orderId) {
        return Multi.createFrom().items("depot", "hub", "van", "door", CarrierClient.END);
    }
}
