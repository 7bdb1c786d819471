package dev.aftermath.it;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Clients with {@code http2=true}, which differ in their upstream. */
public interface Http2Client {
    @GET
    @Path("/version")
    String version();

    @POST
    @Path("/orders/{id}")
    Uni<String> order(@PathParam("id") String id, String body);

    @RegisterRestClient(configKey = "h2c")
    interface Plain extends Http2Client {}

    @RegisterRestClient(configKey = "h2")
    interface Secure extends Http2Client {}

    @RegisterRestClient(configKey = "h2-declined")
    interface Declined extends Http2Client {}

    @RegisterRestClient(configKey = "h2-untrusting")
    interface Untrusting extends Http2Client {}
}
