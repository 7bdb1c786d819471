package dev.aftermath.orders;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/orders/{id}")
public class OrderResource {
    private final InventoryClient inventory;
    private final PaymentClient payments;
    private final OrderStore store;

    OrderResource(@RestClient InventoryClient inventory, @RestClient PaymentClient payments, OrderStore store) {
        this.inventory = inventory;
        this.payments = payments;
        this.store = store;
    }

    /** Each step can be repeated, so a caller who gets 503 sends the order again. Only the clients retry: a retry here would multiply theirs. */
    @PUT
    @Path("/{sku}")
    public void checkOut(String id, String sku) throws SQLException {
        if (inventory.stock(sku) == 0) {
            throw new WebApplicationException(Response.Status.CONFLICT);
        }
        payments.charge("order-" + id, new PaymentClient.Charge(id, sku));
        store.add(new Order(id, sku));
    }

    @GET
    public String status(String id) throws SQLException {
        return store.status(id).orElseThrow(jakarta.ws.rs.NotFoundException::new);
    }
}
