package dev.aftermath.check;

import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.TrialEvent;
import java.util.ArrayList;
import java.util.List;

/** The test's code threw, the caller never learnt the outcome, or the application stayed broken. */
final class Breakdowns implements Check<Trace, Violation> {

    private static final String NO_TARGET = "application";

    @Override
    public Result<Violation> check(Trace trace) {
        String target = trace.events(Event.Struck.class).stream()
                .map(Event.Struck::target)
                .reduce(NO_TARGET, (first, last) -> last);
        // An application that answers nobody has the one problem.
        boolean recovered = trace.events(TrialEvent.Unrecovered.class).isEmpty();
        List<Violation> violations = new ArrayList<>();
        for (Entry entry : trace.entries()) {
            List<Long> witness = List.of(entry.seq());
            if (entry.event() instanceof TrialEvent.Broke broke) {
                violations.add(Violation.of(Kind.CHECK_FAILED, target, broke.subject(), broke.message(), witness));
            } else if (entry.event() instanceof TrialEvent.Deadlocked deadlock) {
                violations.add(
                        Violation.of(
                                        Kind.RACE_ANOMALY,
                                        deadlock.target(),
                                        "",
                                        "Each of the two waits for the other, and neither gives up.",
                                        witness)
                                .advising(
                                        "Take locks in one order everywhere, give each wait a time-out, and hold no lock of the JVM across a transaction's end."));
            } else if (entry.event() instanceof TrialEvent.Unrecovered unrecovered) {
                String message = "With the faults ended, a fresh run no longer worked as a fault-free one does. "
                        + unrecovered.outcome();
                violations.add(Violation.of(Kind.NO_RECOVERY, target, "", message, witness));
            } else if (entry.event() instanceof TrialEvent.Unresolved unresolved && recovered) {
                String message = "With the faults ended, the caller asked " + unresolved.times()
                        + " times more, and never got a definite answer.";
                violations.add(Violation.of(Kind.UNRESOLVED_OUTCOME, target, "", message, witness));
            }
        }
        return Result.of(violations);
    }
}
