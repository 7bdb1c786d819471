package dev.aftermath.it.overload;

import jakarta.ws.rs.GET;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
public interface InventoryClient {
    @GET
    String stock();
}
