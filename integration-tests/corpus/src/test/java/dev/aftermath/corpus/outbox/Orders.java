package dev.aftermath.corpus.outbox;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;

/** Stores an order, and announces it on Kafka. */
@Path("/orders")
public class Orders {
    private static final String INSERT = "insert into orders values (?) on conflict do nothing";

    @Inject
    Database database;

    @Channel("orders")
    Emitter<String> events;

    @POST
    @Path("unawaited/{id}")
    public void sendWithoutWaiting(String id) {
        database.update(INSERT, id);
        events.send("placed " + id);
    }

    @POST
    @Path("outbox/{id}")
    public void place(String id) {
        store(id, "insert into outbox (payload) values (?)");
    }

    @POST
    @Path("outbox-accepted/{id}")
    public Response accept(String id) {
        place(id);
        return Response.accepted().build();
    }

    @POST
    @Path("tracked-outbox/{id}")
    public void placeTracked(String id) {
        store(id, "insert into tracked_outbox (payload) values (?)");
    }

    private void store(String id, String insertEvent) {
        database.transaction(
                session -> session.update(INSERT, id) == 1 ? session.update(insertEvent, "placed " + id) : 0);
    }
}
