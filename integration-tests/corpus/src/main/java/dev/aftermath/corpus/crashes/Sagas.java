package dev.aftermath.corpus.crashes;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Books a seat, and then charges for it. */
@Path("/sagas")
public class Sagas {

    private static final String BOOK = "insert into sagas values (?, ?) on conflict do nothing";

    private final Ledger ledger;

    Sagas(Ledger ledger) {
        this.ledger = ledger;
    }

    @POST
    @Path("trusting/{id}")
    public void trustsTheFirstStep(String id) {
        if (ledger.update(BOOK, id, "booked") > 0) {
            try {
                ledger.charge(id);
            } catch (RuntimeException failure) {
                ledger.update("delete from sagas where id = ?", id);
                throw failure;
            }
        }
    }

    /** A repeat is told that the work is under way, so only the start-up finishes it. */
    @POST
    @Path("stored/{id}")
    public Response storesItsState(String id) {
        if (ledger.update(BOOK, id, "started") == 0) {
            return Response.accepted().build();
        }
        finish(id);
        return Response.ok().build();
    }

    @POST
    @Path("resuming/{id}")
    public void resumesOnARepeat(String id) {
        ledger.update(BOOK, id, "started");
        finish(id);
    }

    void finishStarted(@Observes StartupEvent start) {
        ledger.query("select id from sagas where status = 'started'").forEach(this::finish);
    }

    private void finish(String id) {
        ledger.charge(id);
        ledger.update("update sagas set status = 'paid' where id = ?", id);
    }

    /** The lock lasts this many seconds, or for 0 until it is released. */
    @POST
    @Path("locked/{seconds}/{id}")
    public Response underALock(int seconds, String id) {
        String key = "saga:" + id;
        String taken = seconds == 0
                ? ledger.redis("SET", key, "1", "NX")
                : ledger.redis("SET", key, "1", "NX", "EX", Integer.toString(seconds));
        if (taken.isEmpty()) {
            return Response.status(503).build();
        }
        try {
            ledger.charge(id);
            return Response.ok().build();
        } finally {
            ledger.redis("DEL", key);
        }
    }
}
