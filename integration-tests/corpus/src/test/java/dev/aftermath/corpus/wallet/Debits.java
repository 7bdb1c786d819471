package dev.aftermath.corpus.wallet;

import dev.aftermath.corpus.support.Database;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Takes 10 from the wallet, and tries again after an error. The guarded forms record the request in the same transaction. */
@Path("/debits")
public class Debits {
    private static final String DEBIT = "update wallet set balance = balance - 10 where id = 1";

    @Inject
    Database database;

    @Inject
    Pool reactive;

    @POST
    @Path("jdbc/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void jdbc() {
        database.update(DEBIT);
    }

    @POST
    @Path("jdbc-guarded/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void jdbcGuarded(String id) {
        database.transaction(session -> {
            boolean first = session.update("insert into wallet_requests values (?) on conflict do nothing", id) == 1;
            return first ? session.update(DEBIT) : 0;
        });
    }

    @POST
    @Path("panache/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void panache() {
        QuarkusTransaction.requiringNew().run(Debits::debitEntity);
    }

    @POST
    @Path("panache-guarded/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void panacheGuarded(String id) {
        QuarkusTransaction.requiringNew().run(() -> {
            if (WalletRequest.findById(id) == null) {
                WalletRequest request = new WalletRequest();
                request.id = id;
                request.persist();
                debitEntity();
            }
        });
    }

    private static void debitEntity() {
        Wallet.update("balance = balance - 10 where id = 1");
    }

    @POST
    @Path("reactive/{id}")
    public Uni<Void> reactive() {
        return reactive.query(DEBIT)
                .execute()
                .replaceWithVoid()
                .onFailure()
                .retry()
                .withBackOff(Duration.ofMillis(5))
                .atMost(2);
    }

    @POST
    @Path("reactive-guarded/{id}")
    public Uni<Void> reactiveGuarded(String id) {
        return reactive.withTransaction(connection -> connection
                        .preparedQuery("insert into wallet_requests values ($1) on conflict do nothing")
                        .execute(Tuple.of(id))
                        .chain(inserted -> inserted.rowCount() == 1
                                ? connection.query(DEBIT).execute().replaceWithVoid()
                                : Uni.createFrom().voidItem()))
                .onFailure()
                .retry()
                .withBackOff(Duration.ofMillis(5))
                .atMost(2);
    }
}
