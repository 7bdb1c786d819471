package dev.aftermath.quarkus.client.graphql;

import dev.aftermath.quarkus.internals.GraphQlInternals;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/** Rewrites the clients' URLs where SmallRye keeps them, once it has merged annotations, properties and the test server's. */
@Singleton
public class GraphQlClients {
    private final Map<GraphQlInternals, String> urls = new HashMap<>();

    void standBefore(@Observes @Priority(0) StartupEvent start, Targets targets, AftermathRuntimeConfig config) {
        GraphQlInternals.clients().forEach(client -> {
            String url = client.url();
            if (config.active() && url != null) {
                urls.put(client, url);
                GraphQlTarget target = new GraphQlTarget(client.key(), targets);
                targets.add(target);
                target.standBefore(client, url);
            }
        });
    }

    /** SmallRye's settings outlive a restart in dev mode. */
    void restore(@Observes ShutdownEvent stop) {
        urls.forEach((client, url) -> client.url(url));
    }
}
