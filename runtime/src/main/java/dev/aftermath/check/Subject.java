package dev.aftermath.check;

import dev.aftermath.history.Committed;
import java.util.List;

/** The one thing that a series of effects is about. */
record Subject(Committed.Origin origin, String identity) {
    static Subject of(Committed effect) {
        return new Subject(effect.origin(), effect.identity());
    }

    String resource() {
        return origin.resource();
    }

    String shownIdentity() {
        return origin.show(identity);
    }

    Violation violation(String kind, String message, List<Long> entries) {
        return new Violation(kind, origin.target(), resource(), identity, message, entries);
    }
}
