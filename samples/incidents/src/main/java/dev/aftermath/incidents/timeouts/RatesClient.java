package dev.aftermath.incidents.timeouts;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** The two differ only in their configuration: the fixed one has a {@code read-timeout}. */
public interface RatesClient {
    @GET
    @Path("/rates")
    String rate();

    @RegisterRestClient(configKey = "buggy-rates")
    interface Buggy extends RatesClient {}

    @RegisterRestClient(configKey = "rates")
    interface Fixed extends RatesClient {}
}
