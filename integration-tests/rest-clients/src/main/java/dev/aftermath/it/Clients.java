package dev.aftermath.it;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Clients that differ only in how they are configured. */
public final class Clients {

    private Clients() {}

    public interface Pinging {
        @GET
        @Path("/ping")
        String ping();
    }

    @RegisterRestClient
    public interface ByClassName extends Pinging {}

    @RegisterRestClient(baseUri = "http://127.0.0.1:1/base")
    public interface ByBaseUri extends Pinging {}

    @RegisterRestClient(configKey = "self")
    public interface Self extends Pinging {}

    @RegisterRestClient(configKey = "legacy")
    public interface Legacy extends Pinging {}

    @RegisterRestClient(configKey = "down")
    public interface Down extends Pinging {}

    @RegisterRestClient(configKey = "discovered")
    public interface Discovered extends Pinging {}

    @RegisterRestClient(configKey = "impatient")
    public interface Impatient extends Pinging {}

    @RegisterRestClient(configKey = "secure")
    public interface Secure extends Pinging {}

    @RegisterRestClient(configKey = "untrusting")
    public interface Untrusting extends Pinging {}

    @RegisterRestClient(configKey = "misnamed")
    public interface Misnamed extends Pinging {}

    @RegisterRestClient(configKey = "mutual")
    public interface Mutual extends Pinging {}

    @RegisterRestClient(configKey = "anonymous")
    public interface Anonymous extends Pinging {}
}
