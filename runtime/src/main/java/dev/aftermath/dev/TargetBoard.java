package dev.aftermath.dev;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import dev.aftermath.history.Secrets;
import dev.aftermath.quarkus.Targets;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be broken, and how. */
@Singleton
class TargetBoard {

    /**
     * A target or a pool as it is shown.
     *
     * @param state {@code healthy}, {@code faulted}, {@code upstream down} or {@code left alone}
     * @param detail why it is down or left alone, or else where its address comes from
     * @param actions an example of each fault that fits it, in text form
     */
    record TargetView(
            String name,
            String protocol,
            String address,
            String state,
            String detail,
            long calls,
            List<String> operations,
            List<String> actions,
            List<String> moments) {}

    private static final List<Fault> ACTIONS = Stream.of(
                    "hangs",
                    "slow:1500ms",
                    "resets",
                    "closes",
                    "responds-with:503",
                    "loses-reply",
                    "commits-then-responds-with:504",
                    "holds",
                    "delivers-twice",
                    "delivers-late",
                    "bandwidth:1024",
                    "slices:16",
                    "unavailable",
                    "connect-timeout",
                    "refuses-new-connections",
                    "drops-connections",
                    "silences-open-connections")
            .map(Fault::parse)
            .toList();
    // Each protocol has its own codes. A target is offered the first that it accepts.
    private static final List<Fault> ERRORS = Stream.of("40001", "451", "UNAVAILABLE")
            .map(code -> Fault.parse("fails-with:" + code))
            .toList();
    private static final List<String> MOMENTS =
            List.of("next-write", "after-bytes:100", "after-headers", "after-chunks:1", "after-sse-events:1");

    private final Targets targets;
    private final Overloads overloads;
    private final FaultDesk desk;

    TargetBoard(Targets targets, Overloads overloads, FaultDesk desk) {
        this.targets = targets;
        this.overloads = overloads;
        this.desk = desk;
    }

    List<TargetView> all() {
        History history = targets.recorder().history();
        Map<String, Long> calls =
                history.calls().stream().collect(Collectors.groupingBy(CallRecord::target, Collectors.counting()));
        Stream<TargetView> proxies = targets.all().stream()
                .map(target -> view(
                        target,
                        calls.getOrDefault(target.name(), 0L)
                                + history.droppedCalls(target.name()).values().stream()
                                        .mapToLong(Integer::longValue)
                                        .sum()));
        return Stream.concat(proxies, overloads.poolNames().stream().map(this::pool))
                .toList();
    }

    private TargetView view(ProxiedTarget target, long calls) {
        String protocol = target.protocol().name();
        if (target.whyLeftAlone().isPresent() || target.startedProxy().isEmpty()) {
            return new TargetView(
                    target.name(),
                    protocol,
                    "",
                    "left alone",
                    target.whyLeftAlone().orElse("it has no address: set " + target.origin()),
                    0,
                    List.of(),
                    List.of(),
                    List.of());
        }
        Proxy proxy = target.proxy();
        Optional<String> problem = target.upstreamProblem();
        String state =
                !proxy.injector().armed().isEmpty() ? "faulted" : problem.isPresent() ? "upstream down" : "healthy";
        Predicate<Fault> fits = fault -> target.objection(fault).isEmpty();
        return new TargetView(
                target.name(),
                protocol,
                address(proxy),
                state,
                problem.orElse(target.origin()),
                calls,
                target.protocol().operations().stream().sorted().toList(),
                Stream.concat(
                                ACTIONS.stream().filter(fits),
                                ERRORS.stream().filter(fits).limit(1))
                        .map(Fault::toString)
                        .toList(),
                MOMENTS.stream()
                        .filter(moment -> fits.test(Fault.parse("hangs at:" + moment)))
                        .toList());
    }

    private static String address(Proxy proxy) {
        Route route = proxy.route();
        if (route == null || route.sandbox()) {
            return route == null ? "" : "sandbox";
        }
        return (route.tls() != null ? "https://" : "") + route.authority() + Secrets.url(proxy.basePath());
    }

    private TargetView pool(String name) {
        boolean exhausted = desk.all().stream()
                .anyMatch(fault -> fault.open()
                        && fault.target().equals(name)
                        && fault.fault().equals(Action.Overload.EXHAUSTS_POOL.word()));
        return new TargetView(
                name,
                "pool",
                "",
                exhausted ? "faulted" : "healthy",
                "",
                0,
                List.of(),
                List.of(Action.Overload.EXHAUSTS_POOL.word()),
                List.of());
    }
}
