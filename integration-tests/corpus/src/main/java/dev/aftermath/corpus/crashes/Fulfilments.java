package dev.aftermath.corpus.crashes;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Accepts an order, and charges for it later. */
@Path("/fulfilments")
public class Fulfilments {

    private static final String ACCEPT = "insert into fulfilments values (?, ?, 'waiting') on conflict do nothing";
    private static final String DONE = "update fulfilments set status = 'done' where id = ?";

    private final Ledger ledger;
    private final ExecutorService queue = Executors.newSingleThreadExecutor();

    Fulfilments(Ledger ledger) {
        this.ledger = ledger;
    }

    @POST
    @Path("queued/{id}")
    public Response queued(String id) {
        ledger.update(ACCEPT, id, "queued");
        queue.execute(() -> finish(id));
        return Response.accepted().build();
    }

    /** The queue tries until the charge is made, and with no fault is done before the answer. */
    @POST
    @Path("outrun/{id}")
    public Response outrun(String id) throws InterruptedException {
        ledger.update(ACCEPT, id, "queued");
        queue.execute(() -> chargeStubbornly(id));
        Thread.sleep(50);
        return Response.accepted().build();
    }

    @Retry(maxRetries = 10, delay = 2000, jitter = 0)
    void chargeStubbornly(String id) {
        ledger.charge(id);
    }

    /** The mode is "taken", "resumed" or "leased". */
    @POST
    @Path("stored/{mode}/{id}")
    public Response stored(String mode, String id) {
        ledger.update(ACCEPT, id, mode);
        return Response.accepted().build();
    }

    @Scheduled(every = "10s")
    void work() {
        Instant now = Instant.now();
        String due =
                "mode <> 'queued' and (status = 'waiting' or (status = 'taken' and mode = 'leased' and until < ?))";
        for (String id : ledger.query("select id from fulfilments where " + due, now.toEpochMilli())) {
            String take = "update fulfilments set status = 'taken', until = ? where id = ? and " + due;
            if (ledger.update(take, now.plusSeconds(300).toEpochMilli(), id, now.toEpochMilli()) > 0) {
                finish(id);
            }
        }
    }

    void resume(@Observes StartupEvent start) {
        ledger.update("update fulfilments set status = 'waiting' where status = 'taken' and mode = 'resumed'");
    }

    private void finish(String id) {
        ledger.charge(id);
        ledger.update(DONE, id);
    }
}
