package dev.aftermath.dev;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be broken, and how. */
@Singleton
class DevTargetService {

    /**
     * A target or a pool as it is shown.
     *
     * @param state {@code healthy}, {@code faulted}, {@code being explored}, {@code upstream down} or {@code left alone}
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

    /** Something that the form offers, and a fault that tells whether it fits a target. */
    private record Offer(String text, Fault example) {}

    private static final List<Offer> ACTIONS = offers(
            "",
            "hangs",
            "slow:1500ms",
            "resets",
            "closes",
            "ends-stream at:after-messages:1",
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
            "silences-open-connections");
    // Each protocol has its own codes. A target is offered the first that it accepts.
    private static final List<Offer> ERRORS =
            offers("", "fails-with:40001", "fails-with:451", "fails-with:UNAVAILABLE");
    private static final List<Offer> MOMENTS = offers(
            "hangs at:",
            "next-write",
            "after-bytes:100",
            "after-headers",
            "after-chunks:1",
            "after-sse-events:1",
            "after-messages:1");

    private final Targets targets;
    private final Overloads overloads;
    private final DevFaultService faultService;
    private final Experiments experiments;

    DevTargetService(Targets targets, Overloads overloads, DevFaultService faultService, Experiments experiments) {
        this.experiments = experiments;
        this.targets = targets;
        this.overloads = overloads;
        this.faultService = faultService;
    }

    private static List<Offer> offers(String before, String... texts) {
        return Stream.of(texts)
                .map(text -> new Offer(text, Fault.parse(before + text)))
                .toList();
    }

    private static Stream<String> fitting(List<Offer> offers, ProxiedTarget target) {
        return offers.stream()
                .filter(offer -> target.unsupportedReason(offer.example()).isEmpty())
                .map(Offer::text);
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
        if (target.whyLeftAlone().isPresent() || (target.startedProxy().isEmpty() && !JdbcTarget.lacksProxy(target))) {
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
        return new TargetView(
                target.name(),
                protocol,
                address(proxy),
                state(proxy.injector(), problem.isPresent()),
                problem.orElse(target.origin()),
                calls,
                target.protocol().operations().stream().sorted().toList(),
                Stream.concat(fitting(ACTIONS, target), fitting(ERRORS, target).limit(1))
                        .toList(),
                fitting(MOMENTS, target).toList());
    }

    private String state(Injector injector, boolean down) {
        if (experiments.isExploring()) {
            return "being explored";
        }
        return !injector.armed().isEmpty() ? "faulted" : down ? "upstream down" : "healthy";
    }

    private static String address(Proxy proxy) {
        Route route = proxy.route();
        if (route == null || route.sandbox()) {
            return route == null ? "" : "sandbox";
        }
        return (route.tls() != null ? "https://" : "") + route.authority() + Secrets.url(proxy.basePath());
    }

    private TargetView pool(String name) {
        boolean exhausted =
                faultService.open().stream().anyMatch(fault -> fault.target().equals(name));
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
