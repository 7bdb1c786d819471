package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.target.HttpAddress;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The target of calls that no configured one has: those of an interface that isn't registered, or those to one server. */
final class DiscoveredTarget extends HttpTarget {
    private final @Nullable Class<?> client;

    private DiscoveredTarget(String name, @Nullable Class<?> client, Targets targets) {
        super(
                name,
                "a REST client that is built in code",
                new HttpProtocol(client == null ? List.of() : RestOperations.of(client)),
                targets);
        this.client = client;
        observeAttempts();
        proxy();
    }

    static HttpTarget of(Class<?> client, Targets targets) {
        String name = RestClientTarget.PREFIX + client.getName();
        return (HttpTarget) targets.addIfAbsent(name, () -> new DiscoveredTarget(name, client, targets));
    }

    static HttpTarget of(HttpAddress server, Targets targets) {
        String name = server.scheme() + ":" + server.authority().toLowerCase(Locale.ROOT);
        return (HttpTarget) targets.addIfAbsent(name, () -> {
            HttpTarget target = new DiscoveredTarget(name, null, targets);
            if (!server.isStorkService()) {
                target.standBefore(server.origin());
            }
            return target;
        });
    }

    @Override
    public Optional<HttpAddress> configuredAddress() {
        return Optional.empty();
    }

    @Override
    public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
        return type == client;
    }

    @Override
    public Optional<String> operationOf(Class<?> type, Method method) {
        return RestOperations.of(RestOperations.root(type), method).map(((HttpProtocol) protocol())::nameOf);
    }
}
