package dev.aftermath.incidents.readiness;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "search")
public interface SearchClient {
    @GET
    @Path("/ping")
    void ping();
}
