package dev.aftermath.corpus.keys;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi.Charge;
import dev.aftermath.corpus.provider.ProviderApi.ChargeWithKey;
import dev.aftermath.corpus.provider.ProviderApi.ChargeWithReference;
import dev.aftermath.corpus.provider.Providers;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;

/** Charges an order, and tries again where the provider gave no reply. */
@Path("/charges")
public class Charges {
    @Inject
    Providers providers;

    @POST
    @Path("fresh-uuid/{provider}/{id}")
    public void withFreshUuid(Provider provider, String id) {
        providers.retrying(
                provider,
                api -> api.chargeWithoutKey(new ChargeWithReference(
                        id, "goods", 1250, UUID.randomUUID().toString())));
    }

    @POST
    @Path("fresh-time/{provider}/{id}")
    public void withFreshTime(Provider provider, String id) {
        providers.retrying(
                provider,
                api -> api.chargeWithoutKey(new ChargeWithReference(
                        id,
                        "goods",
                        1250,
                        LocalDateTime.now(ZoneId.systemDefault()).toString())));
    }

    @POST
    @Path("keyed/{provider}/{id}")
    public void withKey(Provider provider, String id) {
        providers.chargeOnce(provider, id, 1250);
    }

    @POST
    @Path("paypal-header/{provider}/{id}")
    public void withPayPalHeader(Provider provider, String id) {
        providers.retrying(provider, api -> api.chargeWithPayPalHeader(id, goods(id)));
    }

    @POST
    @Path("x-header/{provider}/{id}")
    public void withXHeader(Provider provider, String id) {
        providers.retrying(provider, api -> api.chargeWithXHeader(id, goods(id)));
    }

    @POST
    @Path("body-key/{provider}/{id}")
    public void withKeyInBody(Provider provider, String id) {
        providers.retrying(provider, api -> api.chargeWithKeyInBody(new ChargeWithKey(id, "goods", 1250, id)));
    }

    @POST
    @Path("constant-key/{provider}/{id}")
    public void withConstantKey(Provider provider, String id) {
        chargeUnlessKeyIsUsed(provider, "checkout", goods(id));
    }

    @POST
    @Path("shared-key/{provider}/{id}")
    public void withOneKeyForTwoCharges(Provider provider, String id) {
        for (Charge charge : goodsAndPostage(id)) {
            chargeUnlessKeyIsUsed(provider, id, charge);
        }
    }

    @POST
    @Path("key-per-write/{provider}/{id}")
    public void withAKeyForEachCharge(Provider provider, String id) {
        for (Charge charge : goodsAndPostage(id)) {
            providers.retrying(provider, api -> api.charge(id + "-" + charge.item(), charge));
        }
    }

    /** To a known key with another body, the stub replays its first reply, and the sandbox answers 422. */
    private void chargeUnlessKeyIsUsed(Provider provider, String key, Charge charge) {
        try {
            providers.retrying(provider, api -> api.charge(key, charge));
        } catch (WebApplicationException e) {
            if (e.getResponse().getStatus() != 422) {
                throw e;
            }
        }
    }

    private static Charge goods(String id) {
        return new Charge(id, "goods", 1250);
    }

    private static List<Charge> goodsAndPostage(String id) {
        return List.of(goods(id), new Charge(id, "postage", 300));
    }
}
