package dev.aftermath.check;

import java.util.Set;

/** What makes violations one finding, from trial to trial and while a plan shrinks. */
public record Signature(Kind kind, String subject) {

    // These have no target of their own: theirs is whichever was faulted last.
    private static final Set<Kind> UNTARGETED = Set.of(Kind.CHECK_FAILED, Kind.NO_RECOVERY, Kind.UNRESOLVED_OUTCOME);

    public static Signature of(Violation violation) {
        return new Signature(
                violation.kind(), UNTARGETED.contains(violation.kind()) ? violation.resource() : violation.target());
    }
}
