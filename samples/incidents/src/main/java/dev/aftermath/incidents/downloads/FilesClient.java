package dev.aftermath.incidents.downloads;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestResponse;

/** One client for each version, so that the pool that the bug uses up is not the fix's. */
public interface FilesClient {
    @GET
    @Path("/file")
    RestResponse<InputStream> download();

    @RegisterRestClient(configKey = "buggy-files")
    interface Buggy extends FilesClient {}

    @RegisterRestClient(configKey = "files")
    interface Fixed extends FilesClient {}
}
