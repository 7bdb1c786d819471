package dev.aftermath.orders;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import java.util.List;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/tracking/{orderId}")
public class TrackingResource {
    private final CarrierClient carrier;

    TrackingResource(@RestClient CarrierClient carrier) {
        this.carrier = carrier;
    }

    @GET
    @Retry(maxRetries = 1)
    public Uni<List<String>> stops(String orderId) {
        return carrier.track(orderId)
                .collect()
                .asList()
                .map(TrackingResource::whole)
                .onFailure()
                .transform(ProcessingException::new);
    }

    /** A stream that was cut can look like one that ended, so only the last event tells. */
    private static List<String> whole(List<String> events) {
        int end = events.indexOf(CarrierClient.END);
        if (end < 0) {
            throw new IllegalStateException("The stream was cut after " + events.size() + " events");
        }
        return events.subList(0, end);
    }
}
