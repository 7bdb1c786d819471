package dev.aftermath.corpus.races;

import static java.time.ZoneOffset.UTC;

import dev.aftermath.corpus.support.Database;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.OffsetDateTime;
import java.util.List;

/** Stamps an order with the time, and leaves its dispatch to a job. */
@Path("/dispatches")
@Singleton
public class Dispatches {
    /** Which orders a run of the job takes. */
    public enum Picking {
        NEVER_RUNS,
        SINCE_ITS_LAST_RUN,
        THEN_CLEARING_ALL,
        ALL_THAT_WAIT
    }

    private volatile Picking picking = Picking.NEVER_RUNS;
    private volatile OffsetDateTime lastRun = OffsetDateTime.now(UTC);

    @Inject
    Database database;

    /** An earlier exploration's clock may have left the last run in the future. */
    void pick(Picking next) {
        picking = next;
        lastRun = OffsetDateTime.now(UTC);
    }

    @POST
    @Path("{id}")
    public void order(String id) {
        database.update(
                "insert into dispatches values (?, ?, 'waiting') on conflict do nothing", id, OffsetDateTime.now(UTC));
    }

    @Scheduled(every = "10s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void dispatch() {
        OffsetDateTime now = OffsetDateTime.now(UTC);
        if (picking != Picking.NEVER_RUNS) {
            String waiting = "select id from dispatches where status = 'waiting'";
            List<String> ids = picking == Picking.SINCE_ITS_LAST_RUN
                    ? database.query(waiting + " and created_at > ?", lastRun)
                    : database.query(waiting);
            for (String id : ids) {
                database.update("update dispatches set status = 'sent' where id = ?", id);
            }
            if (picking == Picking.THEN_CLEARING_ALL && !ids.isEmpty()) {
                database.update("delete from dispatches where status = 'waiting'");
            }
        }
        lastRun = now;
    }
}
