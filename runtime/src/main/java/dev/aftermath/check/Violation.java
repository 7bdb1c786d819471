package dev.aftermath.check;

import java.util.List;
import java.util.Optional;

/**
 * Something that a history shows to be wrong. Kind, target, resource and identity are its signature.
 *
 * @param message what happened, in a sentence that holds no credential
 * @param entries the witness: sequence numbers of the entries that show it
 */
public record Violation(
        String kind, String target, String resource, String identity, String message, List<Long> entries) {
    public static final String DUPLICATE_EFFECT = "duplicate_effect";
    public static final String STALE_OVERWRITE = "stale_overwrite";

    /** The remedy for a duplicate row or mail, to which no header applies. */
    public Optional<String> remedyBeyondHttp() {
        return Optional.of(
                        "Store the work under a unique key that is made from its business identity, and skip it where that key is there.")
                .filter(remedy -> kind.equals(DUPLICATE_EFFECT) && !resource.isEmpty() && !resource.startsWith("/"));
    }

    @Override
    public String toString() {
        return kind + " at " + target + ": " + message;
    }
}
