package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the clients and names that a test gives into the names of targets. */
@Singleton
public class TargetNames {

    private final Targets targets;
    private final Sandboxes sandboxes;

    public TargetNames(Targets targets, Sandboxes sandboxes) {
        this.targets = targets;
        this.sandboxes = sandboxes;
    }

    /** One list for each client, since a client of several hosts has a target for each. */
    List<List<String>> of(Class<?>... clients) {
        return Stream.of(clients)
                .map(client -> {
                    targets.anticipate(client);
                    return names(client.getName(), targets.serving(client, Set.of()));
                })
                .distinct()
                .toList();
    }

    List<List<String>> of(String first, String... more) {
        return Stream.concat(Stream.of(first), Stream.of(more))
                .map(name -> {
                    targets.anticipate(name);
                    return names("'" + name + "'", targets.named(name));
                })
                .distinct()
                .toList();
    }

    private List<String> names(String what, List<ProxiedTarget> found) {
        if (found.isEmpty()) {
            throw targets.unknown(what);
        }
        return found.stream().map(ProxiedTarget::name).toList();
    }

    /** The names that these targets' effects bear. */
    List<String> ofEffects(List<String> names) {
        return names.stream().map(sandboxes::nameOfEffects).distinct().toList();
    }

    /** The operations that all clients declare. */
    Set<String> operations() {
        return targets.all().stream()
                .flatMap(target -> target.protocol().operations().stream())
                .collect(toSet());
    }
}
