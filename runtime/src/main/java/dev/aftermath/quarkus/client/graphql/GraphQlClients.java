package dev.aftermath.quarkus.client.graphql;

import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.graphql.client.impl.GraphQLClientsConfiguration;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/** Rewrites the clients' URLs where SmallRye keeps them, once it has merged annotations, properties and the test server's. */
@Singleton
public class GraphQlClients {
    private final Map<String, String> urls = new HashMap<>();

    void standBefore(@Observes @Priority(0) StartupEvent start, Targets targets, AftermathRuntimeConfig config) {
        GraphQLClientsConfiguration.getInstance().getClients().forEach((key, client) -> {
            if (config.active() && client.getUrl() != null) {
                urls.put(key, client.getUrl());
                GraphQlTarget target = new GraphQlTarget(key, targets);
                targets.add(target);
                target.standBefore(client);
            }
        });
    }

    /** SmallRye's settings outlive a restart in dev mode. */
    void restore(@Observes ShutdownEvent stop) {
        urls.forEach((key, url) ->
                GraphQLClientsConfiguration.getInstance().getClient(key).setUrl(url));
    }
}
