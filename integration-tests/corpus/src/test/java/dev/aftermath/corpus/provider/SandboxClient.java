package dev.aftermath.corpus.provider;

import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "sandbox")
public interface SandboxClient extends ProviderApi {}
