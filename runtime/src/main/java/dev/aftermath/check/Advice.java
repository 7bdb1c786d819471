package dev.aftermath.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What to do about a violation. How the trial went says more about its cause than its kind does. */
record Advice(Baseline baseline, Trace trace) {

    Violation addedTo(Violation violation) {
        if (violation.places().isEmpty()) {
            return violation;
        }
        return undeclaredFailover(violation)
                .map(failover -> violation.advising(toDeclare(failover)).withoutPlaces())
                .orElseGet(() -> violation.advising(on(violation)));
    }

    private String on(Violation violation) {
        Kind kind = violation.kind();
        if (kind != Kind.MISSING_EFFECT && committedDespiteAFailure(violation.target())) {
            return "A transaction was open when the call failed, and was committed all the same. Roll it back."
                    + " For a checked exception, @Transactional does that only with rollbackOn.";
        }
        if (kind == Kind.FALSE_SUCCESS
                && trace.claimed().filter(told -> told.run().number() > 1).isPresent()) {
            return (writesToOneStoreOnly() ? "Do all of the work in one transaction or script. Or let" : "Let")
                    + " a repeated request finish what the first one left undone or took back, before it says that the work is done.";
        }
        if ((kind == Kind.WRONG_STATE || kind == Kind.MISSING_EFFECT) && baseline.isLate(trace)) {
            return Kind.STALE_OVERWRITE.advice();
        }
        if (kind == Kind.MISSING_EFFECT && hasCrashed()) {
            return "Keep what is still to do in a store, and not in memory. Have the start or a job take it up from there.";
        }
        if (Set.of(Kind.DUPLICATE_EFFECT, Kind.WRONG_STATE, Kind.FALSE_SUCCESS).contains(kind)
                && wentOnAfterALostRead()) {
            return "Fail the request where a value that it needs can't be had, instead of going on with another.";
        }
        if (kind == Kind.WRONG_STATE && !landedMoreOften()) {
            return "The path that handles this failure writes otherwise than the usual one. Let a retry or a repeat start from"
                    + " the same values, and don't take a failed call for an answer.";
        }
        if (kind == Kind.DUPLICATE_EFFECT && baseline.rules().hasAStandIn(violation.target())) {
            return "Fail over only where the first one can't have got the request. Otherwise ask it again, with the same key.";
        }
        return withoutBaseline(violation, trace);
    }

    /** A duplicate though each write had a key shows that the keys differed. */
    static String withoutBaseline(Violation violation, Trace trace) {
        Set<Long> keyed = trace.attempts().stream()
                .filter(call -> call.semantics().keyed(call.call()).isPresent())
                .map(Attempt::sent)
                .collect(toSet());
        // This spares a scan for each violation in dev mode's long history, which has no attempts.
        if (violation.kind() != Kind.DUPLICATE_EFFECT || keyed.isEmpty()) {
            return violation.advice();
        }
        Set<Long> causes = trace.changes().stream()
                .filter(change -> violation.entries().contains(change.seq()))
                .map(Change::sent)
                .collect(toSet());
        return causes.size() > 1 && keyed.containsAll(causes)
                ? "The attempts had different idempotency keys. Make the key from the business identity alone, and from"
                        + " nothing that a retry, a rollback or a restart makes anew."
                : violation.advice();
    }

    private Trace usual() {
        return baseline.runs().get(0);
    }

    /** Where the missing write may have gone to another party instead. */
    private Optional<Failover> undeclaredFailover(Violation violation) {
        boolean isMissing = violation.kind() == Kind.FALSE_SUCCESS || violation.kind() == Kind.MISSING_EFFECT;
        return baseline.failoversIn(trace).stream()
                .filter(failover -> failover.failed().name().target().equals(violation.target()))
                .filter(failover -> isMissing
                        && isRemote(violation.target())
                        && failover.targets().noneMatch(baseline.rules()::hasAStandIn))
                .findFirst();
    }

    private static String toDeclare(Failover failover) {
        return "If " + failover.instead().name().target() + " does this work instead, say so: "
                + failover.targets()
                        .map(target -> new TextNode(target).toString())
                        .collect(joining(", ", "explorer.interchangeable(", ")"))
                + ". That also checks that only one of them does it. If not, keep the work until its write is acknowledged.";
    }

    private boolean isRemote(String target) {
        return usual().changes().stream()
                .anyMatch(change -> change.effect().target().equals(target) && change.is(Origin.Trait.REMOTE));
    }

    private boolean writesToOneStoreOnly() {
        List<String> targets = usual().changes().stream()
                .map(change -> change.effect().target())
                .distinct()
                .toList();
        return targets.size() == 1 && !isRemote(targets.get(0));
    }

    private boolean hasCrashed() {
        return trace.events(TrialEvent.Taken.class).stream()
                .anyMatch(step -> step.action().startsWith("crashes"));
    }

    /** Whether a run that didn't succeed committed a transaction at this target, in the middle of which another call had failed. */
    private boolean committedDespiteAFailure(String target) {
        return trace.events(TrialEvent.Claimed.class).stream()
                .filter(told -> !told.claim().isAccepted())
                .anyMatch(told -> committedDespiteAFailure(target, told.run()));
    }

    private boolean committedDespiteAFailure(String target, RunId run) {
        boolean open = false;
        boolean failed = false;
        for (Attempt call : trace.attempts()) {
            if (!call.name().run().equals(run)) {
                continue;
            }
            if (!call.name().target().equals(target)) {
                failed = open && call.failed();
            } else if (failed && trace.changes().stream().anyMatch(change -> change.sent() == call.sent())) {
                return true;
            } else {
                open = call.call().head().commit().pending();
                failed &= open;
            }
        }
        return false;
    }

    private boolean wentOnAfterALostRead() {
        List<Attempt> faulted =
                trace.attempts().stream().filter(call -> call.fault() != null).toList();
        Optional<RunId> lastRun = trace.claimed().map(TrialEvent.Claimed::run);
        return writes(trace) <= writes(usual())
                && faulted.stream().noneMatch(Attempt::write)
                && faulted.stream()
                        .filter(read -> trace.attempts().stream().noneMatch(retry -> read.equals(retry.previous())))
                        .anyMatch(read -> !read.awaited()
                                || lastRun.equals(Optional.of(read.name().run())));
    }

    private boolean landedMoreOften() {
        return trace.changes().size() > usual().changes().size();
    }

    private static long writes(Trace trace) {
        return trace.attempts().stream().filter(Attempt::write).count();
    }
}
