package dev.aftermath.dev;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Event;
import dev.aftermath.history.History;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.ProxyConnection;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The latest calls, and how calls were spread over the last minute. Its size doesn't grow with the history. */
@Singleton
class RequestLog {

    /** A call as it is shown. {@code result} is its status in words that fit the protocol. The body is left out: it may hold anything. */
    record CallView(
            long id,
            String target,
            String operation,
            String path,
            int status,
            String result,
            boolean reachedUpstream,
            boolean finished,
            String startedAt,
            long millis,
            String fingerprint,
            List<String> headers,
            String fault) {}

    /** One target's calls in each second of the last minute, oldest first. */
    record Pulse(String target, List<Integer> calls, List<Integer> failed) {}

    /** {@code cut} says that the history has dropped its oldest calls, which {@code total} leaves out. */
    record Requests(int total, boolean cut, List<String> unread, List<CallView> latest, List<Pulse> lastMinute) {}

    private static final int SECONDS = 60;

    private final Targets targets;

    RequestLog(Targets targets) {
        this.targets = targets;
    }

    /** The newest first, of one target or of {@code all}. */
    Requests latest(String target, int limit) {
        if (!target.equals("all") && targets.named(target).isEmpty()) {
            throw targets.unknown("'" + target + "'");
        }
        Set<String> names = (target.equals("all") ? targets.all() : targets.named(target))
                .stream().map(ProxiedTarget::name).collect(Collectors.toSet());
        History history = targets.recorder().history();
        List<CallRecord> calls = history.calls().stream()
                .filter(call -> names.contains(call.target()))
                .toList();
        List<CallRecord> newest = new ArrayList<>(calls.subList(Math.max(0, calls.size() - limit), calls.size()));
        Collections.reverse(newest);
        Map<Long, String> faults = new HashMap<>();
        for (Event.Struck struck : history.events(Event.Struck.class)) {
            if (struck.call() != null) {
                faults.put(struck.call().id(), struck.action());
            }
        }
        return new Requests(
                calls.size(),
                history.cut(),
                unread(history),
                newest.stream()
                        .map(call -> view(call, faults.getOrDefault(call.id(), "")))
                        .toList(),
                pulses(calls, history.time().tick()));
    }

    /** A sentence for each target whose calls the history lacks, so that it doesn't look clean. */
    static List<String> unread(History history) {
        return history.unread().stream()
                .map(bytes -> "Calls and effects at " + bytes.target() + " are missing: " + bytes.why() + ".")
                .toList();
    }

    private CallView view(CallRecord call, String fault) {
        List<String> headers = new ArrayList<>();
        call.head()
                .headers()
                .lines()
                .forEach(line -> headers.add(line.getKey() + ": " + Secrets.header(line.getKey(), line.getValue())));
        return new CallView(
                call.id(),
                call.target(),
                call.operation(),
                call.head().shownPath(),
                call.status(),
                result(call, targets.semantics(call.target())),
                call.reachedUpstream(),
                call.finished(),
                call.startedAt().toString(),
                call.duration().toMillis(),
                call.fingerprint(),
                headers,
                fault);
    }

    private static String result(CallRecord call, CallSemantics semantics) {
        if (isConnection(call)) {
            return call.finished() ? "closed" : "open";
        }
        return call.status() == 0 && !call.finished() ? "waiting" : semantics.result(call);
    }

    /** Bytes that aren't cut into calls have no reply to miss. */
    private static boolean isConnection(CallRecord call) {
        return call.head().equals(ProxyConnection.CONNECTION);
    }

    private static List<Pulse> pulses(List<CallRecord> calls, long now) {
        Map<String, Pulse> pulses = new TreeMap<>();
        for (CallRecord call : calls) {
            int second = (int) (call.tick() - now + SECONDS - 1);
            if (second >= 0 && second < SECONDS) {
                Pulse pulse = pulses.computeIfAbsent(call.target(), target -> new Pulse(target, zeros(), zeros()));
                pulse.calls().set(second, pulse.calls().get(second) + 1);
                pulse.failed().set(second, pulse.failed().get(second) + (failed(call) ? 1 : 0));
            }
        }
        return List.copyOf(pulses.values());
    }

    static boolean failed(CallRecord call) {
        return call.finished() && !isConnection(call) && (call.status() == 0 || call.status() >= 400);
    }

    private static List<Integer> zeros() {
        return new ArrayList<>(Collections.nCopies(SECONDS, 0));
    }
}
