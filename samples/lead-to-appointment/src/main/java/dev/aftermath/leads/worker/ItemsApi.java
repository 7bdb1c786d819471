package dev.aftermath.leads.worker;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import org.jspecify.annotations.Nullable;

/** The HTTP interface that the three services share. */
public interface ItemsApi {

    String KEY = "Idempotency-Key";
    String MODE = "X-Faultleaf-Write-Mode";

    @GET
    @Path("/items/{lead}")
    Items find(@PathParam("lead") String lead);

    @PUT
    @Path("/items/{lead}")
    @Consumes(MediaType.APPLICATION_JSON)
    Items put(@PathParam("lead") String lead, @HeaderParam(KEY) String key, Write write);

    @DELETE
    @Path("/items/{lead}")
    @Consumes(MediaType.APPLICATION_JSON)
    Items delete(@PathParam("lead") String lead, @HeaderParam(KEY) String key, Write write);

    /** Writes each time it is called, so it is not safe to retry. */
    @POST
    @Path("/items")
    @Consumes(MediaType.APPLICATION_JSON)
    Items post(@HeaderParam(MODE) @Nullable String mode, Write write);
}
