package dev.aftermath.corpus.races;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Starts a payment, which the provider's webhook then settles. */
@Path("/settlements")
public class Settlements {

    @Inject
    Database database;

    @Inject
    Providers providers;

    @POST
    @Path("start/{id}")
    public void start(String id) {
        String charge = providers.chargeOnce(Provider.SANDBOX, id, 100).id();
        database.update("insert into settlements values (?, ?, 'open') on conflict do nothing", id, charge);
    }

    @POST
    @Path("dropping/{id}")
    public void dropsWhatItDoesNotKnow(String id) {
        settle(id);
    }

    @POST
    @Path("patient/{id}")
    public Response asksForItAgain(String id) {
        return Response.status(settle(id) == 0 ? 503 : 200).build();
    }

    /** It pays a bonus each time that it comes. */
    @POST
    @Path("generous/{id}")
    public Response paysABonus(String id) {
        return database.transaction(session -> {
            if (session.update("update settlements set status = 'paid' where id = ?", id) == 0) {
                return Response.status(503).build();
            }
            session.update("insert into signups (email) values (?)", id);
            return Response.ok().build();
        });
    }

    private int settle(String id) {
        return database.update("update settlements set status = 'paid' where id = ?", id);
    }
}
