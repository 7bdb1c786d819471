package dev.aftermath.incidents.status;

import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/status")
public class Status {
    @GET
    @Path("/buggy")
    public String buggy() {
        return "up";
    }

    @GET
    @Path("/fixed")
    @NonBlocking
    public String fixed() {
        return "up";
    }
}
