package shop;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** In tests it calls this application, so that one client has a real upstream. */
@RegisterRestClient(configKey = "prices")
public interface PriceClient {
    @GET
    @Path("/price")
    String price();
}
