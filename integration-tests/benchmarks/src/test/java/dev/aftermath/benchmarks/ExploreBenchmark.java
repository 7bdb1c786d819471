package dev.aftermath.benchmarks;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Trial;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

/** Whole explorations, their reports included, of three writes through a real REST Client. Each must come out safe. */
@QuarkusTest
class ExploreBenchmark {
    @RegisterRestClient(configKey = "shop")
    public interface Shop {
        @POST
        @Path("/{collection}")
        String create(
                @PathParam("collection") String collection,
                @HeaderParam("Idempotency-Key") String key,
                Map<String, String> order);
    }

    @Inject
    Explorer explorer;

    @RestClient
    Shop shop;

    @Test
    void trialsPerSecond() {
        new Slices()
                .add("default options (goal 400)", batch(explorer))
                .add("without the check of recovery", batch(explorer.ignoring("no_recovery")))
                .run("Exploration trials, three calls, depth 2");
    }

    private LongSupplier batch(Explorer options) {
        return () -> {
            Exploration exploration = options.explore(this::checkout);
            exploration.assertSafe();
            return exploration.trials();
        };
    }

    private Claim checkout(Trial trial) {
        try {
            for (String collection : List.of("reservations", "charges", "shipments")) {
                shop.create(collection, collection + trial.id(), Map.of("orderId", trial.id()));
            }
            return Claim.SUCCEEDED;
        } catch (ProcessingException | WebApplicationException failed) {
            return Claim.UNKNOWN;
        }
    }
}
