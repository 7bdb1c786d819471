package dev.aftermath.incidents.downloads;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestResponse;

@Path("/downloads")
public class Downloads {
    private final FilesClient leaking;
    private final FilesClient closing;

    Downloads(@RestClient FilesClient.Buggy leaking, @RestClient FilesClient.Fixed closing) {
        this.leaking = leaking;
        this.closing = closing;
    }

    @GET
    @Path("/buggy")
    public long buggy() throws IOException {
        return size(leaking.download());
    }

    @GET
    @Path("/fixed")
    public long fixed() throws IOException {
        RestResponse<InputStream> reply = closing.download();
        // Closing the RestResponse is not enough: it leaves the stream, and so the connection, open.
        try (InputStream body = reply.getEntity()) {
            return size(reply);
        }
    }

    private static long size(RestResponse<InputStream> reply) throws IOException {
        if (reply.getStatus() != RestResponse.StatusCode.OK) {
            throw new WebApplicationException(Response.Status.BAD_GATEWAY);
        }
        return reply.getEntity().transferTo(OutputStream.nullOutputStream());
    }
}
