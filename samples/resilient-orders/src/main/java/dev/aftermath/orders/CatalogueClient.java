package dev.aftermath.orders;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.faulttolerance.Bulkhead;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "catalogue")
public interface CatalogueClient {
    @GET
    @Path("/titles/{sku}")
    String title(String sku);

    /** It is slow at times, and may then keep no more than two of our threads. */
    @GET
    @Path("/related/{sku}")
    @Bulkhead(2)
    @Fallback(fallbackMethod = "nothing")
    List<String> related(String sku);

    default List<String> nothing(String sku) {
        return List.of();
    }
}
