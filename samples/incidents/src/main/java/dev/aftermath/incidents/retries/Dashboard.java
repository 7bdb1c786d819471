package dev.aftermath.incidents.retries;

import dev.aftermath.incidents.Orders;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

@Path("/dashboard")
public class Dashboard {
    private final Orders orders;

    Dashboard(Orders orders) {
        this.orders = orders;
    }

    @GET
    @Path("/buggy")
    @Retry(maxRetries = 2)
    public long buggy() throws SQLException {
        return orders.count();
    }

    @GET
    @Path("/fixed")
    @Retry(maxRetries = 2, abortOn = CircuitBreakerOpenException.class)
    @CircuitBreaker(requestVolumeThreshold = 2, delay = 10_000)
    public long fixed() throws SQLException {
        return orders.count();
    }

    @ServerExceptionMapper({SQLException.class, CircuitBreakerOpenException.class})
    Response unavailable() {
        return Response.status(Response.Status.SERVICE_UNAVAILABLE).build();
    }
}
