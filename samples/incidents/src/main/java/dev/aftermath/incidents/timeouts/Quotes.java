package dev.aftermath.incidents.timeouts;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/quotes")
public class Quotes {
    private final RatesClient patient;
    private final RatesClient bounded;

    Quotes(@RestClient RatesClient.Buggy patient, @RestClient RatesClient.Fixed bounded) {
        this.patient = patient;
        this.bounded = bounded;
    }

    @GET
    @Path("/buggy")
    public String buggy() {
        return patient.rate();
    }

    @GET
    @Path("/fixed")
    public String fixed() {
        return bounded.rate();
    }
}
