package dev.aftermath.corpus.support;

import dev.aftermath.corpus.provider.ProviderStub;
import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.ServersResource;
import java.util.Map;

/** Starts the stores, and the payment provider that has no sandbox. */
public final class Servers extends ServersResource {
    @Override
    protected Map<String, String> startServers() throws Exception {
        return Map.of(
                "servers.postgres", own(Program.postgresWithQuickLogIn()).address(),
                "servers.redis", own(Program.redis()).address(),
                "servers.mongo", own(Program.mongo()).address(),
                "servers.kafka", own(new Broker()).address(),
                "servers.provider", own(new ProviderStub()).url());
    }
}
