package dev.aftermath.it.servers;

import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.ServersResource;
import java.util.Map;

public final class InstalledServers extends ServersResource {

    @Override
    protected Map<String, String> startServers() throws Exception {
        Program postgres = own(Program.postgres());
        Program encrypted = own(Program.postgresWithTls());
        Program redis = own(Program.redis());
        Broker kafka = own(new Broker());
        return Map.ofEntries(
                Map.entry("servers.postgres", postgres.address()),
                Map.entry("servers.far-postgres", "store.test:" + postgres.port()),
                Map.entry("servers.postgres-tls", encrypted.address()),
                Map.entry("servers.postgres-tls-port", String.valueOf(encrypted.port())),
                Map.entry("servers.postgres-tls-files", encrypted.file("").toString()),
                Map.entry("servers.redis", redis.address()),
                Map.entry("servers.far-redis", "store.test:" + redis.port()),
                Map.entry("servers.mongo", own(Program.mongo()).address()),
                Map.entry("servers.kafka", kafka.address()),
                Map.entry("servers.far-kafka", kafka.farAddress()));
    }
}
