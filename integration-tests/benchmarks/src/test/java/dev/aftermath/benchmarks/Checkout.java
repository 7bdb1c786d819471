package dev.aftermath.benchmarks;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import jakarta.inject.Singleton;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Three safe writes through a real REST Client. */
@Singleton
public class Checkout {
    @RegisterRestClient(configKey = "shop")
    public interface Shop {
        @POST
        @Path("/{collection}")
        String create(
                @PathParam("collection") String collection,
                @HeaderParam("Idempotency-Key") String key,
                Map<String, String> order);
    }

    @RestClient
    Shop shop;

    Claim order(String id) {
        try {
            for (String collection : List.of("reservations", "charges", "shipments")) {
                shop.create(collection, collection + id, Map.of("orderId", id));
            }
            return Claim.SUCCEEDED;
        } catch (ProcessingException | WebApplicationException failed) {
            return Claim.UNKNOWN;
        }
    }

    /** Explores it, and gives the number of trials. */
    long explore(Explorer explorer) {
        Exploration exploration = explorer.explore(trial -> order(trial.id()));
        exploration.assertSafe();
        return exploration.trials();
    }
}
