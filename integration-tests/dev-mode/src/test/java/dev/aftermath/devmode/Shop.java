package dev.aftermath.devmode;

import dev.aftermath.quarkus.target.Targets;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The application in dev mode. It retries a charge with no idempotency key. */
@Path("/")
public class Shop {

    @RegisterRestClient(configKey = "payments")
    public interface Payments {
        @POST
        @Path("/charges")
        @Retry(maxRetries = 5, jitter = 0)
        String charge(
                @HeaderParam("Authorization") String credential,
                @HeaderParam("X-Note") String note,
                @QueryParam("api_key") String key,
                String json);

        @POST
        @Path("/charges")
        Uni<String> chargeOnce(String json);

        @GET
        @Path("/charges")
        String chargesFor(@QueryParam("orderId") String id);
    }

    @RegisterRestClient(configKey = "stock")
    public interface Stock {
        @GET
        String count();
    }

    @RegisterRestClient(configKey = "vendor")
    public interface Vendor {
        @POST
        void order(String id);
    }

    private final AtomicInteger vendorsOrders = new AtomicInteger();

    @Inject
    @RestClient
    Vendor vendor;

    @Inject
    @RestClient
    Payments payments;

    @Inject
    DataSource database;

    @POST
    @Path("/orders/{id}")
    public String order(@PathParam("id") String id) {
        payments.charge(
                "Bearer s3cret",
                "<img src=x onerror=\"document.title='ran'\">",
                "s3cret",
                "{\"orderId\":\"" + id + "\",\"cardToken\":\"s3cret\",\"hooks\":[\"/paid?token=s3cret\"]}");
        return "ordered";
    }

    @POST
    @Path("/signed-orders")
    public String signedOrder(@HeaderParam("Order-Id") String id) {
        if (id == null) {
            throw new BadRequestException();
        }
        return order(id);
    }

    /** Looks before it charges, which is safe until two requests come at once. */
    @POST
    @Path("/checked-orders/{id}")
    public void checkedOrder(@PathParam("id") String id) {
        if (payments.chargesFor(id).equals("[]")) {
            payments.chargeOnce("{\"orderId\":\"" + id + "\"}").await().indefinitely();
        }
    }

    /** Charges after it has answered, and takes its time before a retry. */
    @POST
    @Path("/unhurried-orders/{id}")
    public void unhurriedOrder(@PathParam("id") String id) {
        Duration backOff = Duration.ofMillis(2500);
        Uni<String> charge = payments.chargeOnce("{\"orderId\":\"" + id + "\"}")
                .onFailure()
                .retry()
                .withBackOff(backOff, backOff)
                .withJitter(0)
                .atMost(1);
        Uni.createFrom()
                .item(id)
                .onItem()
                .delayIt()
                .by(Duration.ofMillis(300))
                .chain(() -> charge)
                .subscribe()
                .asCompletionStage();
    }

    @POST
    @Path("/supplies/{id}")
    public void supply(@PathParam("id") String id) {
        vendor.order(id);
    }

    /** Plays the vendor, and tells how many orders it has had. */
    @POST
    @Path("/vendor")
    public int takeOrder() {
        return vendorsOrders.incrementAndGet();
    }

    @GET
    @Path("/database")
    public boolean database() throws SQLException {
        try (Connection connection = database.getConnection()) {
            return connection.isValid(5);
        }
    }

    /** The port of a proxy, for traffic that needs no client. */
    @GET
    @Path("/proxies/{target}")
    public String proxyPort(@PathParam("target") String target) {
        return String.valueOf(
                Targets.current().named(target).get(0).proxy().address().getPort());
    }
}
