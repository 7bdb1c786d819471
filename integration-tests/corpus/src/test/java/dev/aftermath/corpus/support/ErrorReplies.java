package dev.aftermath.corpus.support;

import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers 503 where a call to the provider failed, and 500 for any other exception. */
public class ErrorReplies {
    @ServerExceptionMapper
    public Response reply(Exception failure) {
        boolean remote = failure instanceof WebApplicationException || failure instanceof ProcessingException;
        return Response.status(remote ? 503 : 500).entity(failure.toString()).build();
    }
}
