package dev.aftermath.quarkus.client.redis;

import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

public final class RedisClients extends Clients {
    private static final String CONNECTION = "io.vertx.redis.client.impl.RedisStandaloneConnection";
    private static final Pattern TYPES = Pattern.compile(
            "io\\.quarkus\\.redis\\.datasource\\.(Reactive)?RedisDataSource|io\\.vertx\\.(mutiny\\.)?redis\\.client\\.Redis(API)?");

    public RedisClients(Targets targets) {
        super(targets, "quarkus.redis", "hosts(?:\\[\\d{1,4}])?");
    }

    /**
     * The client's connection asserts that it ends only once, but a reset both fails and ends it. Tests and dev mode have
     * assertions on, so each reset would log an error there. Without them, the class acts as it does in production.
     */
    public static void disableFalseAssertion() {
        try {
            Class.forName(CONNECTION, false, Thread.currentThread().getContextClassLoader())
                    .getClassLoader()
                    .setClassAssertionStatus(CONNECTION, false);
        } catch (ClassNotFoundException renamed) {
            // Then its assertion is gone too.
        }
    }

    @Override
    protected String targetName(String client) {
        return "redis:" + client;
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        String detour = client.is("client-type", "cluster|sentinel|replication")
                ? "a cluster, sentinel or replication client learns its servers' own addresses. Set "
                        + client.property("client-type") + "=standalone for tests"
                : null;
        return client.value()
                .flatMap(hosts -> standBefore(
                        client,
                        new Servers(
                                RedisProtocol::new,
                                swap -> Server.swapInUrls(hosts, 6379, swap),
                                hosts.contains("rediss:") || client.isOn("tls.enabled"),
                                detour)));
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        return Client.among(
                TYPES.matcher(type.getName()).matches(), qualifiers, "io.quarkus.redis.client.RedisClientName");
    }
}
