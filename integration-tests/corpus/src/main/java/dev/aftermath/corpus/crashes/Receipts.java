package dev.aftermath.corpus.crashes;

import io.quarkus.cache.CacheResult;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes one receipt for each payment that it hears of. */
@Path("/receipts")
@ApplicationScoped
public class Receipts {

    private static final String WRITE = "insert into receipts (payment) values (?)";

    private final Ledger ledger;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    Receipts(Ledger ledger) {
        this.ledger = ledger;
    }

    @POST
    @Path("remembered/{id}")
    public void remembered(String id) {
        if (seen.add(id)) {
            ledger.update(WRITE, id);
        }
    }

    @POST
    @Path("cached/{id}")
    @CacheResult(cacheName = "receipts")
    public int cached(String id) {
        return ledger.update(WRITE, id);
    }

    @POST
    @Path("stored/{id}")
    public void stored(String id) {
        ledger.update(
                "with new as (insert into receipt_ids values (?) on conflict do nothing returning id) insert into receipts (payment) select id from new",
                id);
    }
}
