package dev.aftermath.search;

import dev.aftermath.check.Violation;

/** What makes violations one finding, from trial to trial and while a plan shrinks. */
record Signature(Kind kind, String subject) {
    static Signature of(Violation violation) {
        Kind kind = Kind.of(violation.kind());
        // These two have no target of their own: theirs is whichever was faulted last.
        boolean untargeted = kind == Kind.CHECK_FAILED || kind == Kind.NO_RECOVERY;
        return new Signature(kind, untargeted ? violation.resource() : violation.target());
    }
}
