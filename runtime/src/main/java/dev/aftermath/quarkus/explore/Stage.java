package dev.aftermath.quarkus.explore;

import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Recorder;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.overload.PoolCalls;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.search.Plan;
import dev.aftermath.search.Trace;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running application, as trials need it. */
@Singleton
public class Stage {
    private final Targets targets;
    private final Cleanups cleanups;
    private final Sandboxes sandboxes;
    private final Overloads overloads;
    private volatile @Nullable PoolCalls pools;
    private final ReportFolders reports = new ReportFolders();
    private final AtomicBoolean taken = new AtomicBoolean();

    Stage(Targets targets, Cleanups cleanups, Sandboxes sandboxes, Overloads overloads) {
        this.overloads = overloads;
        this.targets = targets;
        this.cleanups = cleanups;
        this.sandboxes = sandboxes;
    }

    <T> T alone(Supplier<T> exploration) {
        if (!taken.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "Another exploration is running in this application, and the two would fault each other's calls."
                            + " Run them one after the other, or give each a JVM of its own.");
        }
        try {
            return exploration.get();
        } finally {
            Optional.ofNullable(pools).ifPresent(PoolCalls::close);
            pools = null;
            taken.set(false);
        }
    }

    Recorder recorder() {
        return targets.recorder();
    }

    /** One for each target that traffic can go through. */
    List<Injector> injectors() {
        PoolCalls watched = pools;
        return Stream.concat(
                        targets.proxied().stream().map(ProxiedTarget::injector),
                        watched == null ? Stream.empty() : watched.injectors().stream())
                .toList();
    }

    /** Makes requests for JDBC connections calls too, until the exploration ends. */
    void includePools() {
        pools = overloads.poolCalls();
    }

    Set<String> operations() {
        return targets.all().stream()
                .flatMap(target -> target.protocol().operations().stream())
                .collect(Collectors.toSet());
    }

    /** A client of several hosts has a target for each. */
    List<String> namesOf(Class<?> client) {
        List<ProxiedTarget> serving = targets.serving(client, Set.of());
        if (serving.isEmpty()) {
            throw targets.unknown(client.getName());
        }
        return serving.stream().map(ProxiedTarget::name).toList();
    }

    List<String> namesOfEffects(List<String> targets) {
        return targets.stream().map(sandboxes::nameOfEffects).distinct().toList();
    }

    boolean speaksHttp(String target) {
        return protocolOf(target).equals("http");
    }

    /** Empty for a pool. */
    String protocolOf(String target) {
        return targets.named(target).stream()
                .map(each -> each.protocol().name())
                .findFirst()
                .orElse("");
    }

    boolean sandboxed(String target) {
        return sandboxes.covers(target);
    }

    /** The trial's calls, less heartbeats, long polls and plain connections, which need never end. */
    List<CallRecord> calls() {
        return recorder().history().calls().stream()
                .filter(call -> !call.head().upkeep())
                .toList();
    }

    List<String> blindSpots(Trace faultFree) {
        return BlindSpots.of(targets.all(), faultFree);
    }

    void requirePossible(Plan.Step step) {
        Stream.of(step.mishap().first(), step.mishap().retries())
                .filter(Objects::nonNull)
                .flatMap(fault -> targets.named(step.call().target()).stream()
                        .flatMap(target -> target.unsupportedReason(fault).stream()))
                .findFirst()
                .ifPresent(why -> {
                    throw new IllegalArgumentException("Can't try '" + step + "': " + why
                            + ". Change the menu, or leave this target out with targets(...).");
                });
    }

    /** A client can have its reply a moment before the proxy notes that the call has ended. */
    void catchUp() {
        if (!calls().stream().allMatch(CallRecord::finished)) {
            targets.network().settle();
        }
    }

    void emptySandboxes() {
        sandboxes.reset();
    }

    void resetBreakers() {
        cleanups.resetBreakers();
    }

    void flushPools() {
        cleanups.flushPools();
    }

    ReportFolders reports() {
        return reports;
    }
}
