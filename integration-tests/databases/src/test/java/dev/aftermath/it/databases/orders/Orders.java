package dev.aftermath.it.databases.orders;

import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

@Path("/orders")
public class Orders {
    @POST
    @Path("/careless/{reference}")
    @Transactional
    public void place(String reference) {
        Purchase purchase = new Purchase();
        purchase.reference = reference;
        purchase.placedAt = Instant.now();
        purchase.token = UUID.randomUUID();
        purchase.persist();
        for (String price : List.of("9.90", "0.10", "5")) {
            Line line = new Line();
            line.purchase = purchase;
            line.price = new BigDecimal(price);
            line.persist();
        }
        Stock.<Stock>findAll().firstResult().remaining -= 3;
    }

    @POST
    @Path("/careful/{reference}")
    @Transactional
    public void placeOnce(String reference) {
        Stock.findAll().withLock(LockModeType.PESSIMISTIC_WRITE).firstResult();
        if (Purchase.count("reference", reference) == 0) {
            place(reference);
        }
    }
}
