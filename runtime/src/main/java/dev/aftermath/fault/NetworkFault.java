package dev.aftermath.fault;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A fault on the calls or connections of one target, or of several. */
final class NetworkFault implements AppliedFault {

    private final String subject;
    private final Map<FaultTarget, ArmedFault> armed = new LinkedHashMap<>();

    /** Applies it to every target, or to none. */
    NetworkFault(String subject, List<FaultTarget> targets, Fault fault, Strikes strikes) {
        this.subject = subject;
        if (fault.action() instanceof Action.Overload) {
            throw new IllegalArgumentException(
                    "Can't apply '" + fault + "' to " + subject + ": it acts inside the JVM, not on a proxied target.");
        }
        for (FaultTarget target : targets) {
            target.unsupportedReason(fault).ifPresent(why -> {
                throw new IllegalArgumentException(
                        "Can't apply '" + fault.action().word() + "' to " + target.name() + ": " + why + ".");
            });
            Overlap.refuse(target.injector(), fault);
        }
        targets.forEach(target -> armed.put(target, target.apply(fault, strikes)));
        if (fault.action() instanceof Action.Outage) {
            // Or the next call might take a pooled connection that has just been reset, and meet another symptom.
            targets.forEach(FaultTarget::settle);
        }
    }

    Collection<ArmedFault> armed() {
        return armed.values();
    }

    @Override
    public String fault() {
        return armed().iterator().next().label();
    }

    @Override
    public String subject() {
        return subject;
    }

    @Override
    public CompletionStage<?> end() {
        // A caller hears of its timeout before its connection is closed. The request must not go on in between.
        armed.forEach((target, fault) -> {
            if (holdsRequests(fault)) {
                target.settle();
            }
        });
        return CompletableFuture.allOf(armed().stream().map(ArmedFault::end).toArray(CompletableFuture<?>[]::new));
    }

    private static boolean holdsRequests(ArmedFault armed) {
        Action action = armed.fault().action();
        return armed.strikes() > 0
                && (action == Action.Interruption.HANGS || action == Action.Outage.SILENCES_OPEN_CONNECTIONS);
    }

    @Override
    public Verdict unstruck() {
        return Guard.explain(this, armed);
    }
}
