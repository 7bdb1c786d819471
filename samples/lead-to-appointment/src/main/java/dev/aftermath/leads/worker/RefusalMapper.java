package dev.aftermath.leads.worker;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.rest.client.ext.ResponseExceptionMapper;

public class RefusalMapper implements ResponseExceptionMapper<RefusedException> {

    /** A redirect is not followed, and may carry {@code Retry-After} too. */
    @Override
    public boolean handles(int status, MultivaluedMap<String, Object> headers) {
        return status >= 300;
    }

    @Override
    public RefusedException toThrowable(Response response) {
        return new RefusedException(response.getStatus(), response.getHeaderString(HttpHeaders.RETRY_AFTER));
    }
}
