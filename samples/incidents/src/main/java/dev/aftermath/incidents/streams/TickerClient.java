package dev.aftermath.incidents.streams;

import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "ticker")
public interface TickerClient {
    @GET
    @Path("/prices")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    Multi<String> prices();
}
