package dev.aftermath.corpus.wallet;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

@Path("/balance")
public class Balances {
    @Inject
    Database database;

    @GET
    public String get() {
        return database.query("select balance from wallet where id = 1").get(0);
    }

    @PUT
    @Path("{balance}")
    public void set(long balance) {
        database.update("update wallet set balance = ? where id = 1", balance);
    }
}
