package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.Targets;
import io.quarkus.rest.client.reactive.runtime.RestClientBuilderImpl;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.spi.RestClientListener;

/** Puts our two filters on every Quarkus REST Client, those built in code included. */
public final class ClientWatcher implements RestClientListener {

    @Override
    public void onNewClient(Class<?> client, RestClientBuilder builder) {
        if (builder instanceof RestClientBuilderImpl quarkus) {
            AttemptFilter filter = new AttemptFilter();
            quarkus.clientOptionsCustomizer(filter::use);
            quarkus.register(new AddressFilter(Targets.current(), client), Integer.MIN_VALUE);
            // Last, so that it sees the request as it is sent, and none that another filter aborted.
            quarkus.register(filter, Integer.MAX_VALUE);
        }
    }
}
