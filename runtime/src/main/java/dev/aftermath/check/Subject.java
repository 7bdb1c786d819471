package dev.aftermath.check;

import dev.aftermath.history.Committed;
import java.util.List;

/** The one thing that a series of effects is about. */
record Subject(String target, String resource, String identity, String shownIdentity) {
    static Subject of(Committed effect) {
        return new Subject(effect.target(), effect.resource(), effect.identity(), effect.shownIdentity());
    }

    Violation violation(String kind, String message, List<Long> entries) {
        return new Violation(kind, target, resource, identity, message, entries);
    }
}
