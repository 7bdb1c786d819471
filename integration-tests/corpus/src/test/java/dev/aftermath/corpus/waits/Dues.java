package dev.aftermath.corpus.waits;

import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.SandboxClient;
import dev.aftermath.corpus.support.Database;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.function.Consumer;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.logging.Logger;

/** Leaves its charges, or their repair, to scheduled jobs. A test switches on the job that it explores. */
@Path("/dues")
@Singleton
public class Dues {
    /** The ways in which the jobs work. */
    public enum Job {
        NONE,
        MARKS_FIRST,
        MARKS_AFTERWARDS,
        HOURLY,
        BY_THE_DATABASES_CLOCK,
        MARKS_FIRST_BY_THE_DATABASES_CLOCK,
        REFUNDS_BY_THE_DATABASES_CLOCK,
        REFUNDS,
        ONLY_NOTES_THE_REFUND
    }

    private volatile Job job = Job.NONE;

    @RestClient
    SandboxClient payments;

    @Inject
    Database database;

    void run(Job chosen) {
        database.update("truncate dues");
        job = chosen;
    }

    @POST
    @Path("{status}/{id}")
    public Response owe(int status, String id) {
        database.update(
                "insert into dues (id, status, due) values (?, 'new', ?) on conflict do nothing",
                id,
                Timestamp.from(Instant.now()));
        return Response.status(status).build();
    }

    @Scheduled(every = "10s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void relay() {
        switch (job) {
            case MARKS_FIRST -> relayCarelessly();
            case MARKS_FIRST_BY_THE_DATABASES_CLOCK -> with("status = 'new' and due <= now()", this::markThenSend);
            case REFUNDS_BY_THE_DATABASES_CLOCK ->
                with("status = 'doubtful' and made < now() - interval '5 minutes'", this::refund);
            case MARKS_AFTERWARDS -> with("status = 'new'", this::send);
            case BY_THE_DATABASES_CLOCK -> with("status = 'new' and due <= now()", this::send);
            default -> {}
        }
    }

    @Scheduled(cron = "0 0 * * * ?", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void hourlyRelay() {
        if (job == Job.HOURLY) {
            relayCarelessly();
        }
    }

    /** Refuses the order where the charge fails, and leaves a charge that landed all the same to {@link #reconcile}. */
    @POST
    @Path("at-once/{id}")
    public Response chargeAtOnce(String id) {
        database.update("insert into dues (id, status) values (?, 'open') on conflict do nothing", id);
        String outcome = "paid";
        try {
            if (isIn(id, "open")) {
                charge(id);
            }
        } catch (ProcessingException | WebApplicationException failure) {
            outcome = "doubtful";
        }
        database.update("update dues set status = ? where id = ? and status = 'open'", outcome, id);
        return Response.status(isIn(id, "paid") ? 200 : 402).build();
    }

    @Scheduled(every = "5m", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void reconcile() {
        if (job == Job.REFUNDS) {
            with("status = 'doubtful'", this::refund);
        } else if (job == Job.ONLY_NOTES_THE_REFUND) {
            with("status = 'doubtful'", id -> mark(id, "refunded"));
        }
    }

    void relayCarelessly() {
        with("status = 'new'", this::markThenSend);
    }

    private boolean isIn(String id, String status) {
        return database.query("select status from dues where id = ?", id).contains(status);
    }

    private void with(String condition, Consumer<String> work) {
        try {
            database.query("select id from dues where " + condition).forEach(work);
        } catch (ProcessingException | WebApplicationException | IllegalStateException failure) {
            Logger.getLogger(Dues.class).debug("The next run tries again", failure);
        }
    }

    private void refund(String id) {
        payments.refund("refund-" + id, charge(id).id());
        mark(id, "refunded");
    }

    private void markThenSend(String id) {
        mark(id, "sent");
        charge(id);
    }

    private void send(String id) {
        charge(id);
        mark(id, "sent");
    }

    private ProviderApi.Created charge(String id) {
        return payments.charge(id, new ProviderApi.Charge(id, "goods", 1250));
    }

    private void mark(String id, String status) {
        database.update("update dues set status = ? where id = ?", status, id);
    }
}
