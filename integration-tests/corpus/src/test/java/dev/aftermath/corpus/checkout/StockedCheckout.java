package dev.aftermath.corpus.checkout;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi.Created;
import dev.aftermath.corpus.provider.ProviderApi.Note;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** Takes the money, and refuses the order with 422 where it then can't confirm the stock. */
@Path("/stocked-checkout")
public class StockedCheckout {
    @Inject
    Providers providers;

    @Inject
    Database database;

    @POST
    @Path("alerting/{provider}/{id}")
    public Response alerting(Provider provider, String id) {
        providers.chargeOnce(provider, id, 1250);
        if (inStock(provider)) {
            return Response.ok().build();
        }
        providers.client(provider).alert(new Note(id, "checkout failed"));
        return Response.status(422).build();
    }

    @POST
    @Path("deleting/{provider}/{id}")
    public Response deletingTheCart(Provider provider, String id) {
        providers.chargeOnce(provider, id, 1250);
        return confirmOrDeleteCart(provider);
    }

    @POST
    @Path("deleting-after-debit/{provider}/{id}")
    public Response debitingAndDeletingTheCart(Provider provider, String id) {
        database.update("insert into debits values (?, 1250) on conflict do nothing", id);
        return confirmOrDeleteCart(provider);
    }

    /** The first decision is stored before any refund, so that a repeat never confirms an order that was refunded. */
    @POST
    @Path("refunding/{provider}/{id}")
    public Response refunding(Provider provider, String id) {
        Created charge = providers.chargeOnce(provider, id, 1250);
        database.update(
                "insert into checkouts values (?, ?) on conflict do nothing",
                id,
                inStock(provider) ? "paid" : "cancelled");
        if (database.query("select status from checkouts where id = ?", id).contains("paid")) {
            return Response.ok().build();
        }
        providers.client(provider).refund("refund-" + id, charge.id());
        return Response.status(422).build();
    }

    private Response confirmOrDeleteCart(Provider provider) {
        if (inStock(provider)) {
            return Response.ok().build();
        }
        database.update("delete from carts where customer = 'ada'");
        return Response.status(422).build();
    }

    private boolean inStock(Provider provider) {
        try {
            return providers.client(provider).product("book").inStock();
        } catch (WebApplicationException | ProcessingException e) {
            return false;
        }
    }
}
