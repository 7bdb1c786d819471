package dev.aftermath.fault;

import dev.aftermath.history.CallFilter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;

/** Refuses a fault that would pick calls which an open one picks too: only one of them could strike. */
final class Overlap {

    private static final long MAX_PERIOD = 1_000_000;

    private Overlap() {}

    static void refuse(Injector injector, Fault fault) {
        for (ArmedFault open : injector.armed()) {
            if (clash(open, fault, injector.operations())) {
                throw new IllegalStateException(
                        "Can't apply '" + fault.action().word() + "' to " + injector.target() + ": the fault '"
                                + open.label()
                                + "' is still open on the same calls. Close that one first, or narrow both with calls(...), forFirst(n) and after(n).");
            }
        }
    }

    private static boolean clash(ArmedFault open, Fault fault, Set<String> operations) {
        Action one = open.fault().action();
        Action other = fault.action();
        if (one instanceof Action.Outage first && other instanceof Action.Outage second) {
            return first.barsNewConnections() && second.barsNewConnections();
        }
        if (sparesCalls(one) || sparesCalls(other)) {
            return false;
        }
        Selector old = open.fault().selector();
        Selector added = fault.selector();
        boolean sameOperation = Objects.equals(old.operation(), added.operation());
        // Their counts run in step only where they match the same calls.
        if (sameOperation
                && old.writesOnly() == added.writesOnly()
                && old.openConnectionsOnly() == added.openConnectionsOnly()) {
            return pickTogether(old, open.matches(), added);
        }
        boolean sameCalls = sameOperation
                || old.operation() == null
                || added.operation() == null
                || share(old.operation(), added.operation(), operations);
        return sameCalls && pickTogether(old, open.matches(), Selector.ALL);
    }

    /** A call has only one of the client's own operations, but any other may match it too. */
    private static boolean share(String one, String other, Set<String> operations) {
        return !operations.containsAll(List.of(one, other))
                && (new CallFilter(one, Set.of()).covers(other) || new CallFilter(other, Set.of()).covers(one));
    }

    /** These leave some connections working, so faults on calls still have their chance. */
    private static boolean sparesCalls(Action action) {
        return action instanceof Action.Outage
                && action != Action.Outage.UNAVAILABLE
                && action != Action.Outage.CONNECT_TIMEOUT;
    }

    /** Once both have begun to pick, their pattern repeats within the product of their periods. */
    private static boolean pickTogether(Selector old, long matchedSoFar, Selector added) {
        long from = Math.max(old.after() - matchedSoFar, added.after()) + 1;
        long period = Math.min(MAX_PERIOD, (long) old.every() * added.every());
        return LongStream.range(from, from + period)
                .anyMatch(match -> old.picks(matchedSoFar + match) && added.picks(match));
    }
}
