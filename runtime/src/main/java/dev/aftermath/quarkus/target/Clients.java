package dev.aftermath.quarkus.target;

import static java.util.Objects.requireNonNull;

import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.protocol.http.HttpSemantics;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.RawTcp;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The default and named clients of one library, each configured under {@code root.NAME}. A client is a target once its address is read. */
public abstract class Clients implements TargetDiscovery {
    private static final Pattern ELEMENT = Pattern.compile("\\[(\\d+)]");

    private final Targets targets;
    private final String root;
    private final Pattern properties;
    private final Map<String, ProxiedTarget> known = new HashMap<>();

    /** {@code keys} is a pattern for the ends of the properties that hold addresses. */
    protected Clients(Targets targets, String root, String keys) {
        this.targets = targets;
        this.root = root;
        properties =
                Pattern.compile("(" + Pattern.quote(root) + "(?:\\.\"([^\"*]+)\"|\\.([^.\"*]+))?)\\.(" + keys + ")");
    }

    /** The value that the client is to get, or nothing to leave it as it is. */
    protected abstract Optional<String> rewrite(Client client);

    /** The name of the client that a bean stands for, if it is one of this library. */
    protected abstract Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers);

    protected abstract String targetName(String client);

    @Override
    public final @Nullable Rewriter rewriter(String property) {
        Matcher parts = property.startsWith(root) ? properties.matcher(property) : null;
        if (parts == null || !parts.matches()) {
            return null;
        }
        String name =
                Objects.requireNonNullElse(parts.group(2), Objects.requireNonNullElse(parts.group(3), Client.DEFAULT));
        return config -> rewrite(new Client(name, parts.group(1), parts.group(4), config));
    }

    /** An address as the user wrote it. */
    protected interface AddressText {
        /** The same text, with each server that it names swapped. */
        String swapped(UnaryOperator<Server> swap);
    }

    /**
     * Where a client's servers are, and how to talk to them.
     *
     * @param verifiesName whether the client checks the server's certificate against the host's name
     * @param detour how its traffic may still go around the proxy, if it may
     */
    protected record Servers(
            Supplier<Protocol> protocol,
            AddressText text,
            boolean verifiesName,
            @Nullable String detour) {
        public Servers {}

        List<Server> named() {
            List<Server> servers = new ArrayList<>();
            text.swapped(server -> {
                servers.add(server);
                return server;
            });
            return servers;
        }
    }

    /** Puts a proxy before each server, and gives the address that leads to those. */
    protected final synchronized Optional<String> standBefore(Client client, Servers address) {
        List<Server> servers;
        try {
            servers = address.named();
        } catch (Server.Unproxyable obstacle) {
            return withoutProxy(client, requireNonNull(obstacle.getMessage()));
        }
        if (address.verifiesName() && !servers.stream().allMatch(Server::local)) {
            return withoutProxy(
                    client,
                    "it uses TLS, and the server's certificate is not for the proxy's address. Use a server on localhost, or switch TLS off for tests");
        }
        AtomicInteger number = new AtomicInteger();
        return Optional.of(address.text().swapped(server -> {
            ProxiedTarget target =
                    target(client, servers.size() == 1 ? "" : "/" + number.incrementAndGet(), address.protocol());
            target.leaveAlone(null);
            target.detour(address.detour());
            return unproxied(server).behind(target.proxy());
        }));
    }

    /** An address that is an expression for another client's names that client's proxy, and the two must fail independently. */
    private Server unproxied(Server server) {
        return targets.at(server.port())
                .filter(target -> server.local())
                .map(target -> target.proxy().upstream())
                .map(route -> new Server(route.host(), route.port()))
                .orElse(server);
    }

    /** For a client whose address stays as it is, since no proxy can stand before its servers. */
    protected Optional<String> withoutProxy(Client client, String why) {
        return leaveAlone(client, why);
    }

    protected final synchronized Optional<String> leaveAlone(Client client, String why) {
        target(client, "", RawTcp::new).leaveAlone(why);
        return Optional.empty();
    }

    /** Puts a proxy before an HTTP URL, and gives the one that leads to it. */
    protected final synchronized Optional<String> standBeforeHttp(
            Client client, String url, HttpSemantics.Roles roles) {
        ProxiedTarget target = known(
                targetName(client.name()),
                name ->
                        new HttpTarget(
                                name, client.property(client.key()), new HttpProtocol(List.of(), roles), targets) {
                            @Override
                            public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
                                return standsFor(type, qualifiers, client);
                            }
                        });
        return ((HttpTarget) target).standBefore(url);
    }

    protected final ProxiedTarget target(Client client, String host, Supplier<Protocol> protocol) {
        // A list may also be written as one property for each element.
        Matcher index = ELEMENT.matcher(client.key());
        String element = index.find() ? "/" + (1 + Integer.parseInt(index.group(1))) : "";
        return known(targetName(client.name()) + element + host, name -> newTarget(name, client, protocol));
    }

    protected ProxiedTarget newTarget(String name, Client client, Supplier<Protocol> protocol) {
        return new ProxiedTarget(
                name, client.property(client.key()), protocol.get(), targets::network, targets.recorder()) {
            @Override
            public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
                return standsFor(type, qualifiers, client);
            }
        };
    }

    protected final boolean standsFor(Class<?> type, Set<Annotation> qualifiers, Client client) {
        return clientOf(type, qualifiers).filter(client.name()::equals).isPresent();
    }

    private ProxiedTarget known(String name, Function<String, ProxiedTarget> maker) {
        return known.computeIfAbsent(name, first -> {
            ProxiedTarget target = maker.apply(name);
            targets.add(target);
            return target;
        });
    }
}
