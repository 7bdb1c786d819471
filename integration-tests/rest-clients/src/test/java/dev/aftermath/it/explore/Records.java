package dev.aftermath.it.explore;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** The interface of all the explored dependencies. A record's identity is its {@code ref}. */
public interface Records {
    @RegisterRestClient(configKey = "cards")
    interface Cards extends Records {}

    @RegisterRestClient(configKey = "spare-cards")
    interface SpareCards extends Records {}

    @RegisterRestClient(configKey = "rooms")
    interface Rooms extends Records {}

    /** No sandbox stands in for this one, so its effects are inferred. */
    @RegisterRestClient(configKey = "remote")
    interface Remote extends Records {}

    @POST
    @Path("/records")
    @Consumes("application/json")
    String create(@HeaderParam("Idempotency-Key") String key, String body);

    @POST
    @Path("/records")
    @Consumes("application/json")
    Uni<String> createLater(@HeaderParam("Idempotency-Key") String key, String body);

    @PUT
    @Path("/records/{id}")
    @Consumes("application/json")
    String put(@PathParam("id") String id, String body);

    @PATCH
    @Path("/records/{id}")
    @Consumes("application/json")
    String patch(@PathParam("id") String id, String body);

    @DELETE
    @Path("/records/{id}")
    String cancel(@PathParam("id") String id);

    @GET
    @Path("/records")
    String find(@QueryParam("ref") String ref);

    default String createOnce(String ref) {
        return create(ref, record(ref));
    }

    default String createUnkeyed(String ref) {
        return create(null, record(ref));
    }

    static String record(String ref) {
        return record(ref, 1, "new");
    }

    static String record(String ref, int revision, String status) {
        return "{\"ref\":\"" + ref + "\",\"revision\":" + revision + ",\"status\":\"" + status + "\"}";
    }
}
