package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.CallSemantics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One idempotency key went with two different requests, so that a vendor refuses the second or takes it for the first.
 *
 * @param earlier the calls of the run before, whose keys the vendor still knows
 */
public record ReusedKeys(List<Attempt> earlier, Places allowed) implements Check<Trace, Violation> {

    @Override
    public Result<Violation> check(Trace trace) {
        Map<List<String>, Attempt> spent = new HashMap<>();
        earlier.forEach(attempt -> spend(attempt, spent));
        for (Attempt attempt : trace.attempts()) {
            Attempt first = spend(attempt, spent);
            if (first != null && !content(first).equals(content(attempt))) {

                return Result.of(List.of(violation(first, attempt)));
            }
        }
        return Result.pass();
    }

    /** Gives the call that had spent its key already, if one had. A request that was refused spends none. */
    private @Nullable Attempt spend(Attempt attempt, Map<List<String>, Attempt> spent) {
        Optional<List<String>> key =
                keyed(attempt).map(keyed -> List.of(attempt.name().target(), keyed.key()));
        if (key.isEmpty()
                || !attempt.call().reachedUpstream()
                || allowed.has(attempt.name().operation())) {
            return null;
        }
        return attempt.call().upstreamReply().accepts() ? spent.putIfAbsent(key.get(), attempt) : spent.get(key.get());
    }

    private static Optional<JsonNode> content(Attempt attempt) {
        return keyed(attempt).map(keyed -> keyed.content().get());
    }

    private static Optional<CallSemantics.Keyed> keyed(Attempt attempt) {
        return attempt.write() ? attempt.semantics().keyed(attempt.call()) : Optional.empty();
    }

    private Violation violation(Attempt first, Attempt second) {
        String operation = second.name().operation();
        boolean sameOperation = first.name().operation().equals(operation);
        boolean retry = first.failed() && sameOperation;
        String other = earlier.contains(first)
                ? "in the run before, which was about another id"
                : retry
                        ? "in its first attempt, which had other content"
                        : sameOperation
                                ? "for another write"
                                : "for " + first.name().operation();
        return new Violation(
                retry ? Kind.UNSAFE_RETRY : Kind.FALSE_SUCCESS,
                second.name().target(),
                operation,
                operation + " has an idempotency key that was used " + other
                        + ". A vendor refuses it, or repeats its first answer.",
                List.of(second.sent()),
                "Make each key from the business identity and the kind of write, and send a retry unchanged.",
                List.of(operation));
    }
}
