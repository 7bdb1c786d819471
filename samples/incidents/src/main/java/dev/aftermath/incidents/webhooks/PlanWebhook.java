package dev.aftermath.incidents.webhooks;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Copies each announced plan to the accounts service. */
@Path("/webhooks")
public class PlanWebhook {
    private final AccountsClient accounts;

    PlanWebhook(@RestClient AccountsClient accounts) {
        this.accounts = accounts;
    }

    /** Trusts writes to land in the order they were sent. */
    @POST
    @Path("/buggy/{customer}")
    public void buggy(String customer, Plan plan) {
        accounts.save(customer, plan);
    }

    /** Has the store compare revisions. A comparison here would miss a write that is already on its way. */
    @POST
    @Path("/fixed/{customer}")
    public void fixed(String customer, Plan plan) {
        try {
            accounts.saveUnlessOlder(customer, plan);
        } catch (WebApplicationException refused) {
            if (refused.getResponse().getStatus() != 409) {
                throw refused;
            }
        }
    }
}
