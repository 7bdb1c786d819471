package dev.aftermath.orders;

import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "carrier")
public interface CarrierClient {
    /** The carrier's last event. */
    String END = "end";

    @GET
    @Path("/tracking/{orderId}")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    Multi<String> track(String orderId);
}
