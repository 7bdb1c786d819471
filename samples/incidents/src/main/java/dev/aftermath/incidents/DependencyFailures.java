package dev.aftermath.incidents;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.ClientWebApplicationException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** When a dependency fails, the caller is told to try again. */
class DependencyFailures {
    @ServerExceptionMapper({ProcessingException.class, ClientWebApplicationException.class})
    Response unavailable() {
        return Response.status(Response.Status.SERVICE_UNAVAILABLE).build();
    }
}
