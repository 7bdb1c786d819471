package dev.aftermath.corpus.races;

import dev.aftermath.corpus.support.Database;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Inject;
import jakarta.persistence.OptimisticLockException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Sells one of an item for each order. */
@Path("/purchases")
public class Purchases {

    private static final String ORDER = "insert into purchases values (?) on conflict do nothing";

    @Inject
    Database database;

    @POST
    @Path("rewritten/{id}")
    public void readsAndWritesBack(String id) {
        sell(id, "");
    }

    @POST
    @Path("locked/{id}")
    public void locksTheRow(String id) {
        sell(id, " for update");
    }

    private void sell(String id, String lock) {
        database.transaction(session -> {
            if (session.update(ORDER, id) == 0) {
                return 0;
            }
            int stock = Integer.parseInt(
                    session.query("select stock from items where id = 1" + lock).get(0));
            return session.update("update items set stock = ? where id = 1", stock - 1);
        });
    }

    @POST
    @Path("relative/{id}")
    public void subtracts(String id) {
        database.transaction(session ->
                session.update(ORDER, id) == 0 ? 0 : session.update("update items set stock = stock - 1 where id = 1"));
    }

    @POST
    @Path("versioned/{id}")
    public Response refusesAConflict(String id) {
        try {
            QuarkusTransaction.requiringNew().run(() -> {
                if (Item.getEntityManager()
                                .createNativeQuery(ORDER)
                                .setParameter(1, id)
                                .executeUpdate()
                        > 0) {
                    Item.<Item>findById(1).stock--;
                    Item.flush();
                }
            });
            return Response.ok().build();
        } catch (OptimisticLockException conflict) {
            return Response.status(409).build();
        }
    }
}
