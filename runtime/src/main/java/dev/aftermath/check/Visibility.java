package dev.aftermath.check;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.Event;
import java.util.LinkedHashSet;
import java.util.Set;

/** What can't be seen is unknown, and unknown is not safe. Each reason ends with the line that accepts it. */
record Visibility(Rules rules) implements Check<Trace, Violation> {

    @Override
    public Result<Violation> check(Trace trace) {
        Set<String> reasons = new LinkedHashSet<>();
        for (Event.Unread bytes : trace.events(Event.Unread.class)) {
            if (rules.watched().test(bytes.target()) && matters(bytes.target(), bytes.target())) {
                reasons.add("The calls to " + bytes.target() + " can't be explored: " + bytes.why() + "."
                        + acceptance(bytes.target()));
            }
        }
        for (Unseen unseen : trace.events(Unseen.class)) {
            if (matters(unseen.target(), unseen.place())) {
                reasons.add("What the operation does at " + unseen.target() + " can't be seen: " + unseen.why() + "."
                        + acceptance(unseen.place()));
            }
        }
        for (Attempt call : trace.attempts()) {
            String operation = call.name().operation();
            if (call.write()
                    && !call.semantics().showsEffects()
                    && matters(call.name().target(), operation)) {
                reasons.add("What " + call.statement() + " changes can't be seen. If it only reads, add readOnly("
                        + new TextNode(operation) + "). If a check(...) of yours covers it, add allowing("
                        + new TextNode(operation) + ").");
            }
        }
        return Result.unknown(reasons);
    }

    private boolean matters(String target, String place) {
        return !rules.allowed().has(target) && !rules.allowed().has(place);
    }

    static String acceptance(String place) {
        return " To explore without judging it, add allowing(" + new TextNode(place) + ").";
    }
}
