package dev.aftermath.incidents.eventloop;

import dev.aftermath.incidents.Orders;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.unchecked.Unchecked;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/totals")
public class Totals {
    private final Orders orders;

    Totals(Orders orders) {
        this.orders = orders;
    }

    /** A method that returns a {@code Uni} runs on the event loop, and wrapping a call in one doesn't move it. */
    @GET
    @Path("/buggy")
    public Uni<Long> buggy() {
        return total();
    }

    @GET
    @Path("/fixed")
    @Blocking
    public Uni<Long> fixed() {
        return total();
    }

    private Uni<Long> total() {
        return Uni.createFrom().item(Unchecked.supplier(orders::count));
    }
}
