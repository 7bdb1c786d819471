package dev.aftermath.corpus.races;

import dev.aftermath.corpus.support.Database;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Leaves a payout to a job, whose runs may overlap. */
@Path("/payouts")
@Singleton
public class Payouts {
    /** How a run makes a payout its own. */
    public enum Taking {
        NEVER_RUNS,
        AFTERWARDS,
        FIRST
    }

    volatile Taking taking = Taking.NEVER_RUNS;

    @Inject
    Database database;

    @POST
    @Path("{id}")
    public void order(String id) {
        database.update("insert into payouts values (?, 'due') on conflict do nothing", id);
    }

    @Scheduled(every = "10s")
    void pay() {
        if (taking == Taking.NEVER_RUNS) {
            return;
        }
        for (String id : database.query("select id from payouts where status = 'due'")) {
            database.transaction(session -> {
                String onlyIfDue = taking == Taking.FIRST ? " and status = 'due'" : "";
                return session.update("update payouts set status = 'paid' where id = ?" + onlyIfDue, id) == 0
                        ? 0
                        : session.update("insert into transfers (payout) values (?)", id);
            });
        }
    }
}
