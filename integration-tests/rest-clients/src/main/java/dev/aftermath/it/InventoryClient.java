package dev.aftermath.it;

import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
@Path("/items")
public interface InventoryClient {

    @GET
    @Path("/{id}")
    String find(@PathParam("id") long id);

    @GET
    @Path("/search")
    String search();

    @POST
    @Path("/{id}/reservations")
    String reserve(@PathParam("id") long id, @HeaderParam("Idempotency-Key") String key, String body);

    @GET
    @Path("/events")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    Multi<String> events();
}
