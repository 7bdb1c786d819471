package dev.aftermath.it.servers;

import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.ServersResource;
import java.util.Map;

public final class InstalledServers extends ServersResource {
    @Override
    protected Map<String, String> startServers() throws Exception {
        return Map.of(
                "servers.postgres",
                own(Program.postgres()).address(),
                "servers.postgres-tls",
                own(Program.postgres(true)).address(),
                "servers.redis",
                own(Program.redis()).address(),
                "servers.mongo",
                own(Program.mongo()).address(),
                "servers.kafka",
                own(new Broker()).address());
    }
}
