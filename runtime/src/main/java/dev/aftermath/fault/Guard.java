package dev.aftermath.fault;

import static java.util.stream.Collectors.joining;

import dev.aftermath.Moment;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why a network fault never struck, and what to do about it. */
final class Guard {

    private static final int NAMES_SHOWN = 8;

    private Guard() {}

    static Verdict explain(AppliedFault applied, Map<FaultTarget, ArmedFault> armed) {
        // Of several targets, the one that came closest tells the most.
        Map.Entry<FaultTarget, ArmedFault> closest = Collections.max(
                armed.entrySet(),
                Comparator.comparingLong(
                        entry -> entry.getValue().picks() + entry.getValue().matches()));
        FaultTarget target = closest.getKey();
        ArmedFault fault = closest.getValue();
        if (fault.fault().action() instanceof Action.Outage outage
                && outage.barsNewConnections()
                && !armed.keySet().stream().allMatch(FaultTarget::observesAttempts)) {
            return Verdict.unverified(
                    applied,
                    "a connection that is turned away leaves no trace at the proxy, and this client's attempts can't be observed. Assert on the symptom yourself.");
        }
        List<CallRecord> calls = target.injector().recorder().history().calls();
        return Verdict.neverStruck(
                applied,
                reason(target, fault, calls)
                        + armed.keySet().stream()
                                .map(each -> "\n  " + each.name() + " takes its address from " + each.origin() + ".")
                                .collect(joining())
                        + "\n  "
                        + (calls.isEmpty()
                                ? "No target got traffic in this test."
                                : "Targets that got traffic in this test: "
                                        + tally(calls.stream().map(CallRecord::target)) + "."));
    }

    private static String reason(FaultTarget target, ArmedFault armed, List<CallRecord> calls) {
        Fault fault = armed.fault();
        if (fault.action() == Action.Outage.DROPS_CONNECTIONS) {
            return "no connection was open. Make a call first, so that the client has one in its pool.";
        }
        if (fault.action() == Action.Outage.SILENCES_OPEN_CONNECTIONS) {
            return "nothing used a connection that was open when it began. Make a call before the fault, and another during it.";
        }
        if (fault.action() == Action.Outage.REFUSES_NEW_CONNECTIONS) {
            return "the client opened no new connection. It may have used one from its pool; unavailable() ends those too.";
        }
        if (armed.picks() > 0) {
            return target.upstreamProblem()
                    .map(problem -> "it needs the upstream's reply, and " + problem
                            + ". Start the upstream, or use a fault that needs none, such as respondsWith(status).")
                    .orElse("it picked " + count(armed.picks()) + ", but " + missedMoment(fault.moment()));
        }
        if (armed.matches() > 0) {
            return "it lets " + count(fault.selector().after()) + " through first, and only " + armed.matches()
                    + " came. Make more calls, or lower after(n).";
        }
        if (armed.sparedNewConnection()) {
            return "it is for the connections that were open when it began, and its calls came only on newer ones. Make a call first, so that the client has a connection in its pool.";
        }
        Optional<Event.Unread> unread = target.injector().recorder().history().unreadAt(target.name()::equals);
        if (unread.isPresent() && fault.needsCalls()) {
            return unread.get().why() + ".";
        }
        List<String> operations = calls.stream()
                .filter(call -> call.target().equals(target.name()))
                .map(CallRecord::operation)
                .toList();
        if ((fault.selector().operation() != null || fault.selector().writesOnly()) && !operations.isEmpty()) {
            return "no call matched while it was open. The target's calls in this test: " + tally(operations.stream())
                    + ". Check the operation, and that the call comes after the fault is applied.";
        }
        return "no call reached the target while it was open. Check that the code under test calls this client after the fault is applied, and not a mock, a cache or an open circuit breaker.";
    }

    private static String missedMoment(Moment moment) {
        if (moment.kind() == Moment.Kind.AFTER_MESSAGES) {
            return "no reply was a stream that went on past that moment. Choose an earlier one, and check that the reply is a gRPC stream, or uncompressed with a type such as text/event-stream or application/x-ndjson.";
        }
        return moment.equals(Moment.onNextWrite())
                ? "the upstream had not answered when the fault ended. Wait for it with awaitStrike(...)."
                : "no reply went on past that moment. Choose an earlier one.";
    }

    private static String tally(Stream<String> names) {
        Map<String, Long> counts =
                names.collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
        String shown = counts.entrySet().stream()
                .limit(NAMES_SHOWN)
                .map(entry -> entry.getKey() + " (" + count(entry.getValue()) + ")")
                .collect(joining(", "));
        return counts.size() > NAMES_SHOWN ? shown + " and " + (counts.size() - NAMES_SHOWN) + " more" : shown;
    }

    private static String count(long calls) {
        return calls + (calls == 1 ? " call" : " calls");
    }
}
