package dev.aftermath.quarkus.internals;

import io.smallrye.graphql.client.impl.GraphQLClientConfiguration;
import io.smallrye.graphql.client.impl.GraphQLClientsConfiguration;
import io.smallrye.graphql.client.vertx.VertxClientOptionsHelper;
import io.vertx.core.http.HttpClientOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of the client with this config key, where SmallRye keeps them. */
public record GraphQlInternals(String key) {

    public static List<GraphQlInternals> clients() {
        return GraphQLClientsConfiguration.getInstance().getClients().keySet().stream()
                .map(GraphQlInternals::new)
                .toList();
    }

    private GraphQLClientConfiguration client() {
        return GraphQLClientsConfiguration.getInstance().getClient(key);
    }

    public @Nullable String url() {
        return client().getUrl();
    }

    public void url(String url) {
        client().setUrl(url);
    }

    public @Nullable String proxyHost() {
        return client().getProxyHost();
    }

    public HttpClientOptions options() {
        HttpClientOptions options = new HttpClientOptions();
        VertxClientOptionsHelper.applyConfigToVertxOptions(options, client());
        return options;
    }
}
