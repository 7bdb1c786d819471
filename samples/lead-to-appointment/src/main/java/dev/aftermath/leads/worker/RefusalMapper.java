package dev.aftermath.leads.worker;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.rest.client.ext.ResponseExceptionMapper;

public class RefusalMapper implements ResponseExceptionMapper<RefusedException> {
    @Override
    public RefusedException toThrowable(Response response) {
        return new RefusedException(response.getStatus(), response.getHeaderString(HttpHeaders.RETRY_AFTER));
    }
}
