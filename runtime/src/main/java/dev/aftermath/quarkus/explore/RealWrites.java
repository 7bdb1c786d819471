package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an exploration from writing to a real system, which it would do hundreds of times. */
public final class RealWrites {

    private static final Pattern LOCAL =
            Pattern.compile("(?i)(.+\\.)?localhost\\.?|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[?(::|(0:){7})1]?");

    private final Targets targets;
    private final Set<String> allowed;
    private final Collection<String> devServices;
    private final Set<String> refusedTrials = ConcurrentHashMap.newKeySet();
    private final Set<String> refusedTargets = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String refusal;

    /** {@code devServices} are the values that Dev Services have configured. */
    RealWrites(Targets targets, List<String> allowed, Collection<String> devServices) {
        this.targets = targets;
        this.allowed = allowed.stream().map(String::strip).collect(toSet());
        this.devServices = devServices;
    }

    void begin() {
        refusal = null;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Goes by the host's name, and not by what that resolves to: a tunnel or a hosts file can lead anywhere. */
    public boolean forbids(String target, InetSocketAddress server) {
        String host = server.getHostString();
        String client = target.replaceFirst("/.*", "");
        return !LOCAL.matcher(host).matches()
                && Stream.of(target, client, shortName(target), host).noneMatch(allowed::contains)
                && devServices.stream()
                        .noneMatch(value -> value.equals(host) || value.contains(host + ":" + server.getPort()));
    }

    private static String shortName(String target) {
        return target.replaceAll("^[^:]*:|/.*", "");
    }

    /** Fails a write that may not go where it is going. Gives null for any other call. */
    @Nullable
    Decision refuse(
            Injector injector,
            CallRecord call,
            Planner.Arrival arrival,
            Predicate<CallRecord> readOnly,
            @Nullable String trialId) {
        InetSocketAddress server = arrival.upstream();
        CallSemantics semantics = targets.semantics(call.target());
        if (server == null
                || !call.head().write()
                || !forbids(call.target(), server)
                || semantics.role(call) != CallSemantics.Role.WRITE
                || readOnly.test(call)) {
            return null;
        }
        boolean sandboxable = targets.named(call.target()).stream().anyMatch(ProxiedTarget::speaksHttp);
        String sandbox = "quarkus.aftermath.sandboxes." + Client.segment(shortName(call.target()))
                + (call.target().startsWith("rest-client:") ? ".enabled=true" : ".openapi=FILE");
        note(
                semantics.name(call) + " to " + call.target(),
                server,
                sandboxable ? "Declare a sandbox with " + sandbox : "Use a server on localhost or a Dev Service",
                call.target());
        Optional.ofNullable(trialId).ifPresent(refusedTrials::add);
        refusedTargets.add(call.target());
        return refusal(injector, call);
    }

    /** Notes that something was refused, which ends the exploration, and gives the reason. */
    public synchronized String note(String what, InetSocketAddress server, String remedy, String name) {
        String why = "Aftermath refused " + what + ", since " + server.getHostString()
                + " is another host, and an exploration would write to it again and again. " + remedy
                + ", or allow it with quarkus.aftermath.real-writes=" + name + ".";
        refusal = requireNonNullElse(refusal, why);
        return why;
    }

    /** What stays in force at a target afterwards, since a relay may try a refused write again at any time. */
    @Nullable
    Planner afterwards(String target) {
        if (!refusedTargets.contains(target)) {
            return null;
        }
        return (injector, call, arrival) -> {
            String request = call.path() + call.body() + arrival.bytes().get();
            return call.head().write() && refusedTrials.stream().anyMatch(request::contains)
                    ? refusal(injector, call)
                    : null;
        };
    }

    private Decision refusal(Injector injector, CallRecord call) {
        Fault fault = Fault.parse(targets.semantics(call.target()).refusal());
        return new Decision(injector.reserve(fault, "refused"), fault.action());
    }
}
