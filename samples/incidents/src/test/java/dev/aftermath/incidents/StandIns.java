package dev.aftermath.incidents;

import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** The dependencies that store nothing, and so need no sandbox. */
@Path("/stand-ins")
@NonBlocking
public class StandIns {
    @GET
    @Path("/{answer:rates|ping|file}")
    public String echo(String answer) {
        return answer;
    }

    @GET
    @Path("/prices")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    public Multi<String> prices() {
        return Multi.createFrom().items("10", "11");
    }
}
