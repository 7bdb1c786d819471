package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.HttpAddress;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Rewriter;
import dev.aftermath.quarkus.target.TargetDiscovery;
import dev.aftermath.quarkus.target.Targets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which target a REST client's request belongs to. */
record TargetFinder(Targets targets) implements TargetDiscovery {

    /**
     * Who makes a request.
     *
     * @param client its interface, if it has one
     * @param target the target whose address the client was given, or that of its registered interface
     * @param configured whether it got its address from that target's property
     * @param onVertx whether it calls from a Vert.x context, as the application does while it serves a request
     */
    record Caller(@Nullable Class<?> client, @Nullable HttpTarget target, boolean configured, boolean onVertx) {}

    /** The target of a registered interface, unless it is left alone. */
    Optional<HttpTarget> registered(Class<?> client) {
        return targets.serving(client, Set.of()).stream()
                .filter(target -> target instanceof RestClientTarget
                        && target.whyLeftAlone().isEmpty())
                .map(HttpTarget.class::cast)
                .findFirst();
    }

    /** The target whose proxy has this address. */
    Optional<HttpTarget> listeningAt(HttpAddress address) {
        return address.isLoopback() && targets.at(address.port()).orElse(null) instanceof HttpTarget target
                ? Optional.of(target)
                : Optional.empty();
    }

    /** Nothing for a request that is to go straight to its address. */
    Optional<HttpTarget> find(Caller caller, HttpAddress address, boolean redirected) {
        if (address.isLoopback() && targets.at(address.port()).isPresent()) {
            return listeningAt(address);
        }
        HttpTarget own = caller.target();
        Optional<HttpTarget> sandbox = targets.sandboxAt(address);
        if (own != null && keeps(caller, own, address, redirected, sandbox)) {
            return Optional.of(own);
        }
        if (sandbox.isPresent()) {
            return sandbox;
        }
        if (own == null && !caller.onVertx() && targets.isApplication(address)) {
            // A test's own call.
            return Optional.empty();
        }
        List<HttpTarget> configured = targets.configuredFor(address);
        if (configured.size() == 1) {
            return Optional.of(configured.get(0));
        }
        Class<?> client = caller.client();
        return Optional.of(
                client != null && isUnregistered(client)
                        ? DiscoveredTarget.of(client, targets)
                        : DiscoveredTarget.of(address, targets));
    }

    /** Whether a request stays with the caller's own target. */
    private static boolean keeps(
            Caller caller, HttpTarget own, HttpAddress address, boolean redirected, Optional<HttpTarget> sandbox) {
        Optional<HttpAddress> base = own.configuredAddress();
        boolean below = base.filter(each -> each.contains(address)).isPresent();
        // Clients may share a server, and a sandbox stands in only for the one that it names.
        if (caller.configured()
                && (redirected ? below : base.filter(address::sameServer).isPresent())) {
            return true;
        }
        return own.sandboxed() ? below || (base.isEmpty() && !redirected && sandbox.isEmpty()) : sandbox.isEmpty();
    }

    private boolean isUnregistered(Class<?> client) {
        return targets.serving(client, Set.of()).stream().allMatch(DiscoveredTarget.class::isInstance);
    }

    @Override
    public @Nullable Rewriter rewriter(String property) {
        return null;
    }

    @Override
    public void anticipate(Class<?> type) {
        if (type.isInterface()
                && isUnregistered(type)
                && !RestOperations.of(type).isEmpty()) {
            DiscoveredTarget.of(type, targets);
        }
    }

    @Override
    public void anticipate(String name) {
        if (name.matches("(https?|stork):[^/@?#\\s]+")) {
            HttpAddress.parse(name.replaceFirst(":", "://")).ifPresent(server -> DiscoveredTarget.of(server, targets));
        }
    }
}
