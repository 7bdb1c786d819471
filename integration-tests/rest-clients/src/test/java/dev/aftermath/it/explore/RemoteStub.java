package dev.aftermath.it.explore;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

/** Says yes to everything, as a stub server does. */
@Path("/remote/records")
public class RemoteStub {
    @POST
    public String create(String body) {
        return body;
    }

    @PUT
    @Path("{id}")
    public String put(String body) {
        return body;
    }

    @PATCH
    @Path("{id}")
    public String patch(String body) {
        return body;
    }

    @DELETE
    @Path("{id}")
    public void cancel() {}
}
