package dev.aftermath.incidents.streams;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ServiceUnavailableException;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/prices")
public class Prices {
    private static final Duration IDLE = Duration.ofSeconds(1);

    private final TickerClient ticker;

    Prices(@RestClient TickerClient ticker) {
        this.ticker = ticker;
    }

    @GET
    @Path("/buggy")
    public Uni<List<String>> buggy() {
        return ticker.prices().collect().asList();
    }

    /** The timer starts again with each event, so a long stream that keeps talking is not cut. */
    @GET
    @Path("/fixed")
    public Uni<List<String>> fixed() {
        return ticker.prices()
                .ifNoItem()
                .after(IDLE)
                .failWith(ServiceUnavailableException::new)
                .collect()
                .asList();
    }
}
