package dev.aftermath.check;

import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What to do about a violation. How the trial went says more about its cause than its kind does. */
record Advice(Baseline baseline, Trace trace) {

    String on(Violation violation) {
        Kind kind = violation.kind();
        if (violation.places().isEmpty()) {
            return violation.advice();
        }
        if (kind == Kind.FALSE_SUCCESS
                && trace.claimed().filter(told -> told.run().number() > 1).isPresent()) {
            return "Let a repeated request finish what the first one left undone or took back, before it says that the work is done.";
        }
        if ((kind == Kind.WRONG_STATE || kind == Kind.MISSING_EFFECT) && baseline.isLate(trace)) {
            return Kind.STALE_OVERWRITE.advice();
        }
        if (Set.of(Kind.DUPLICATE_EFFECT, Kind.WRONG_STATE, Kind.FALSE_SUCCESS).contains(kind)
                && wentOnAfterALostRead()) {
            return "Fail the request where a value that it needs can't be had, instead of going on with another.";
        }
        if (kind == Kind.WRONG_STATE && !landedMoreOften()) {
            return "The path that handles this failure writes otherwise than the usual one. Let a retry or a repeat start from"
                    + " the same values, and don't take a failed call for an answer.";
        }
        if (kind == Kind.DUPLICATE_EFFECT
                && baseline.rules().interchangeable().stream().anyMatch(group -> group.contains(violation.target()))) {
            return "Fail over only where the first one can't have got the request. Otherwise ask it again, with the same key.";
        }
        return violation.advice();
    }

    private boolean wentOnAfterALostRead() {
        List<Attempt> faulted =
                trace.attempts().stream().filter(call -> call.fault() != null).toList();
        Optional<RunId> lastRun = trace.claimed().map(TrialEvent.Claimed::run);
        return writes(trace) <= writes(baseline.runs().get(0))
                && faulted.stream().noneMatch(Attempt::write)
                && faulted.stream()
                        .anyMatch(read -> !read.awaited()
                                || lastRun.equals(Optional.of(read.name().run())));
    }

    private boolean landedMoreOften() {
        return trace.changes().size() > baseline.runs().get(0).changes().size();
    }

    private static long writes(Trace trace) {
        return trace.attempts().stream().filter(Attempt::write).count();
    }
}
