package dev.aftermath.corpus.repeats;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi.Subscription;
import dev.aftermath.corpus.provider.Providers;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;

/** Changes a subscription that the provider keeps. */
@Path("/subscriptions/{provider}/{id}")
public class Subscriptions {
    @Inject
    Providers providers;

    @PATCH
    @Path("{label}")
    public void relabel(Provider provider, String id, String label) {
        providers.retrying(provider, api -> {
            api.relabel(id, new Subscription(label));
            return label;
        });
    }

    @DELETE
    public Response cancel(Provider provider, String id) {
        try {
            providers.client(provider).unsubscribe(id);
            return Response.noContent().build();
        } catch (WebApplicationException e) {
            return Response.status(e.getResponse().getStatus() == 404 ? 404 : 503)
                    .build();
        }
    }
}
