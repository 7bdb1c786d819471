package dev.aftermath.incidents.webhooks;

import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "accounts")
public interface AccountsClient {
    /** The last write wins. */
    @PUT
    @Path("/plans/{customer}")
    void save(String customer, Plan plan);

    /** Answers 409 where a higher revision is stored. */
    @PUT
    @Path("/guarded-plans/{customer}")
    void saveUnlessOlder(String customer, Plan plan);
}
