package dev.aftermath.corpus.provider;

import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Calls {@link ProviderStub} over a single connection, for which its callers queue. It has no time-out. */
@RegisterRestClient(configKey = "one-connection")
public interface OneConnectionClient extends ProviderApi {}
