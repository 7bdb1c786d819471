package dev.aftermath.corpus.provider;

import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "stub")
public interface StubClient extends ProviderApi {}
