package dev.aftermath.incidents.earlywebhook;

import dev.aftermath.incidents.Tables;
import dev.aftermath.incidents.payments.Charge;
import dev.aftermath.incidents.payments.PaymentClient;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Starts a payment, which the provider's webhook then settles. */
@Path("/payments")
public class Payment {
    private static final String SETTLE = "UPDATE payments SET status = 'paid' WHERE id = ?";

    private final PaymentClient payments;
    private final Tables tables;

    Payment(@RestClient PaymentClient payments, Tables tables) {
        this.payments = payments;
        this.tables = tables;
    }

    @POST
    @Path("/{orderId}")
    public void start(String orderId) throws SQLException {
        if (tables.run("SELECT count(*) FROM payments WHERE id = ?", orderId) == 0) {
            payments.chargeOnce("payment-" + orderId, new Charge(orderId, 1999));
            tables.run("INSERT INTO payments VALUES (?, 'open')", orderId);
        }
    }

    /** Acknowledges a payment that it doesn't know yet, so the provider never tells of it again. */
    @POST
    @Path("/webhook/buggy/{orderId}")
    public void buggy(String orderId) throws SQLException {
        tables.run(SETTLE, orderId);
    }

    /** Asks for the webhook again until the payment is there. */
    @POST
    @Path("/webhook/fixed/{orderId}")
    public Response fixed(String orderId) throws SQLException {
        return Response.status(tables.run(SETTLE, orderId) == 0 ? 503 : 204).build();
    }
}
