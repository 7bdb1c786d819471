package dev.aftermath.incidents.readiness;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The one feature that needs the search service. */
@Path("/search")
public class Search {
    private final SearchClient search;

    Search(@RestClient SearchClient search) {
        this.search = search;
    }

    @GET
    public void search() {
        search.ping();
    }
}
