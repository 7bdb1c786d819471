package dev.aftermath.orders;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.util.function.Predicate;
import org.jboss.resteasy.reactive.RestResponse;

/** The failures that another try may cure: no answer, 429, or a server's error. */
public class Transient implements Predicate<Throwable> {
    @Override
    public boolean test(Throwable failure) {
        if (failure instanceof WebApplicationException answer) {
            int status = answer.getResponse().getStatus();
            return status == RestResponse.StatusCode.TOO_MANY_REQUESTS || status >= 500;
        }
        return failure instanceof ProcessingException;
    }
}
