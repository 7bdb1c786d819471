package dev.aftermath.corpus.provider;

import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;

/** A payment provider that also keeps a catalog and subscriptions. */
public interface ProviderApi {
    record Charge(String orderId, String item, int cents) {}

    record ChargeWithReference(String orderId, String item, int cents, String reference) {}

    record ChargeWithKey(
            String orderId,
            String item,
            int cents,
            @JsonProperty("idempotency_key") String key) {}

    record Created(String id) {}

    record Note(String orderId, String text) {}

    record Product(String title, int cents, boolean inStock) {
        static final Product BOOK = new Product("A book", 1250, true);
    }

    record Query(String text) {}

    record Subscription(String label) {}

    @POST
    @Path("/charges")
    Created charge(@HeaderParam("Idempotency-Key") String key, Charge charge);

    @POST
    @Path("/charges")
    Created chargeWithPayPalHeader(@HeaderParam("PayPal-Request-Id") String key, Charge charge);

    @POST
    @Path("/charges")
    Created chargeWithXHeader(@HeaderParam("X-Idempotency-Key") String key, Charge charge);

    @POST
    @Path("/charges")
    Created chargeWithKeyInBody(ChargeWithKey charge);

    @POST
    @Path("/charges")
    Created chargeWithoutKey(ChargeWithReference charge);

    @POST
    @Path("/charges/{id}/refund")
    void refund(@HeaderParam("Idempotency-Key") String key, @PathParam("id") String chargeId);

    @GET
    @Path("/charges")
    List<Created> charges(@QueryParam("orderId") String orderId);

    @POST
    @Path("/alerts")
    void alert(Note note);

    @POST
    @Path("/audit")
    void audit(@HeaderParam("Idempotency-Key") String key, Note note);

    @GET
    @Path("/products/{sku}")
    Product product(@PathParam("sku") String sku);

    @POST
    @Path("/search")
    List<Product> search(Query query);

    @PUT
    @Path("/subscriptions/{id}")
    void subscribe(@PathParam("id") String id, Subscription subscription);

    @PATCH
    @Path("/subscriptions/{id}")
    void relabel(@PathParam("id") String id, Subscription subscription);

    @DELETE
    @Path("/subscriptions/{id}")
    void unsubscribe(@PathParam("id") String id);
}
