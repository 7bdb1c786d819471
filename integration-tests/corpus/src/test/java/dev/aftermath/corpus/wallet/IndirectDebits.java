package dev.aftermath.corpus.wallet;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.CallableStatement;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Relative changes that no plain UPDATE shows. The functions and the trigger are in {@code schema.sql}. */
@Path("/indirect-debits")
@Retry(maxRetries = 2, jitter = 0)
public class IndirectDebits {
    private static final String ADD =
            "insert into totals values ('shop', 10) on conflict (name) do update set cents = totals.cents + excluded.cents";

    @Inject
    Database database;

    @POST
    @Path("upsert/{id}")
    public void upsert() {
        database.update(ADD);
    }

    @POST
    @Path("upsert-guarded/{id}")
    public void upsertGuarded(String id) {
        database.transaction(session -> {
            boolean first = session.update("insert into wallet_requests values (?) on conflict do nothing", id) == 1;
            return first ? session.update(ADD) : 0;
        });
    }

    @POST
    @Path("select/{id}")
    public void select(String id) {
        database.query("select pay(?)", id);
    }

    @POST
    @Path("select-guarded/{id}")
    public void selectGuarded(String id) {
        database.query("select pay_once(?)", id);
    }

    @POST
    @Path("call/{id}")
    public void call(String id) {
        execute("{call pay(?)}", id);
    }

    @POST
    @Path("call-guarded/{id}")
    public void callGuarded(String id) {
        execute("{call pay_once(?)}", id);
    }

    /** The payment's row stays the same, but each write to it fires the trigger. */
    @POST
    @Path("trigger/{id}")
    public void trigger(String id) {
        database.update(
                "insert into payments values (?, 10) on conflict (id) do update set cents = excluded.cents", id);
    }

    @POST
    @Path("trigger-guarded/{id}")
    public void triggerGuarded(String id) {
        database.update("insert into payments values (?, 10) on conflict do nothing", id);
    }

    private void execute(String sql, String id) {
        database.autoCommit(session -> {
            try (CallableStatement statement = session.connection().prepareCall(sql)) {
                statement.setString(1, id);
                return statement.execute();
            }
        });
    }
}
