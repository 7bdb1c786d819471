package dev.aftermath.orders;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import org.eclipse.microprofile.faulttolerance.exceptions.FaultToleranceException;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.ClientWebApplicationException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** The outcome may be unknown, so the caller is never told that the order failed. */
class DependencyFailures {
    private static final Logger LOG = Logger.getLogger(DependencyFailures.class);

    @ServerExceptionMapper({
        ProcessingException.class,
        ClientWebApplicationException.class,
        FaultToleranceException.class,
        SQLException.class,
        jakarta.transaction.RollbackException.class
    })
    Response tryAgain(Exception failure) {
        LOG.warnf("A dependency failed: %s", failure.toString());
        return Response.status(Response.Status.SERVICE_UNAVAILABLE)
                .header(HttpHeaders.RETRY_AFTER, 1)
                .build();
    }
}
