package dev.aftermath.corpus.provider;

import dev.aftermath.corpus.provider.ProviderApi.Charge;
import dev.aftermath.corpus.provider.ProviderApi.Created;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.WebApplicationException;
import java.util.function.Function;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Gives the application its client of the provider. */
@ApplicationScoped
public class Providers {
    @RestClient
    SandboxClient sandbox;

    @RestClient
    StubClient stub;

    public ProviderApi client(Provider provider) {
        return provider == Provider.SANDBOX ? sandbox : stub;
    }

    /** Runs the call again where it got no reply. A reply with an error status is not retried. */
    @Retry(maxRetries = 2, jitter = 0, abortOn = WebApplicationException.class)
    public <T> T retrying(Provider provider, Function<ProviderApi, T> call) {
        return call.apply(client(provider));
    }

    /** Charges for the order's goods once, however often it is called. */
    public Created chargeOnce(Provider provider, String orderId, int cents) {
        return retrying(provider, api -> api.charge("charge-" + orderId, new Charge(orderId, "goods", cents)));
    }
}
