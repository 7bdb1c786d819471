package dev.aftermath.quarkus.client.restclient;

import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.spi.RestClientListener;

/** Notes each client's interface in its configuration, where its calls find it. */
public final class ClientWatcher implements RestClientListener {
    static final String INTERFACE = "dev.aftermath.interface";

    @Override
    public void onNewClient(Class<?> client, RestClientBuilder builder) {
        builder.property(INTERFACE, client);
    }
}
