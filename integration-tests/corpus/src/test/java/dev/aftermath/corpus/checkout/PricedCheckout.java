package dev.aftermath.corpus.checkout;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Looks the price up, and charges it. */
@Path("/priced-checkout")
public class PricedCheckout {
    @Inject
    Providers providers;

    @Inject
    Prices prices;

    @POST
    @Path("fallback/{provider}/{id}")
    public void withFallback(Provider provider, String id) {
        providers.chargeOnce(provider, id, prices.centsOrZero(provider));
    }

    @POST
    @Path("strict/{provider}/{id}")
    public void withoutFallback(Provider provider, String id) {
        providers.chargeOnce(provider, id, prices.cents(provider));
    }
}
