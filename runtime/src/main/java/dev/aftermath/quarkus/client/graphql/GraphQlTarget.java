package dev.aftermath.quarkus.client.graphql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.internals.GraphQlInternals;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Targets;
import io.smallrye.graphql.client.GraphQLClient;
import io.smallrye.graphql.client.dynamic.api.DynamicGraphQLClient;
import io.smallrye.graphql.client.typesafe.api.GraphQLClientApi;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The typesafe and dynamic clients that share one config key. */
final class GraphQlTarget extends HttpTarget {
    private static final Pattern MUTATION = Pattern.compile("(^|})(?:\\s++|#.*+)*+mutation\\b");

    private final String key;

    GraphQlTarget(String key, Targets targets) {
        super(
                "graphql-client:" + key,
                "quarkus.smallrye-graphql-client." + Client.segment(key) + ".url",
                new HttpProtocol(List.of(), GraphQlTarget::roleOf),
                targets);
        this.key = key;
    }

    private static CallSemantics.Role roleOf(CallRecord call) {
        JsonNode document = call.requestBody().json().path("query");
        return document.isTextual() && !MUTATION.matcher(document.asText()).find()
                ? CallSemantics.Role.READ
                : CallSemantics.Role.WRITE;
    }

    /** Points a client that has a URL at the proxy. */
    void standBefore(GraphQlInternals client, String url) {
        if (client.proxyHost() != null) {
            leaveAlone("it goes through the HTTP proxy at " + client.proxyHost() + ". Give it none for tests");
            return;
        }
        standBefore(url).ifPresent(proxied -> {
            adopt(client.options());
            client.url(proxied);
        });
    }

    @Override
    public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
        GraphQLClientApi api = type.getAnnotation(GraphQLClientApi.class);
        if (api != null) {
            return key.equals(api.configKey().isEmpty() ? type.getName() : api.configKey());
        }
        return type == DynamicGraphQLClient.class
                && key.equals(qualifiers.stream()
                        .filter(GraphQLClient.class::isInstance)
                        .map(named -> ((GraphQLClient) named).value())
                        .findFirst()
                        .orElse("default"));
    }

    /** A method of a typesafe client is the GraphQL operation of that name. */
    @Override
    public Optional<String> operationOf(Class<?> client, Method method) {
        return Optional.of(method.getName());
    }

    @Override
    public Optional<String> unsupportedOperationReason(String operation) {
        return operation.matches("(?i)(POST|GET)(\\s+/.*)?")
                ? Optional.empty()
                : Optional.of(
                        "each query and mutation is the call 'POST /'. Pick among them with forFirst(n), after(n) or every(n)");
    }
}
