package dev.aftermath.bare;

import jakarta.ws.rs.GET;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "inventory")
public interface StockClient {

    @GET
    String stock();
}
