package dev.aftermath.corpus.pollers;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** A correct operation, on the table and the provider that {@link Chores} also use. */
@Path("/bookings/{provider}/{id}")
public class Bookings {
    @Inject
    Database database;

    @Inject
    Providers providers;

    @POST
    public void book(Provider provider, String id) {
        providers.chargeOnce(provider, id, 1250);
        database.update("insert into bookings values (?) on conflict do nothing", id);
    }
}
