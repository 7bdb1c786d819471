package dev.aftermath.effect;

import dev.aftermath.history.Field;
import dev.aftermath.redact.Secrets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a record is kept.
 *
 * @param resource a collection's path, a table, a pattern of keys or a topic
 * @param version the field that orders a record's versions, if one is declared
 */
public record Origin(
        String target,
        String resource,
        Set<Trait> traits,
        @Nullable Field version) {

    public enum Trait {
        /** Another party keeps it behind an API, and changes it only when asked to. */
        REMOTE,
        /** Nothing is known of it but the requests that were acknowledged. */
        INFERRED,
        /** It has a time to live. */
        EXPIRING,
        /** It was written only where it was absent, as a lock is. */
        EXCLUSIVE,
        /** It has no key, so it is known again only by its content. */
        KEYLESS,
        /** It is sent on to others, so its sender can neither look it up nor take it back. */
        MESSAGE,
        /** The request that made it has a name such as {@code search}. */
        NAMED_LIKE_A_READ,
        /** Its identity is likely to be a credential. */
        SECRET_IDENTITY
    }

    public static Origin of(String target, String resource, Trait... traits) {
        return new Origin(target, resource, Set.of(traits), null);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** An identity as a message or a report may show it. */
    public String show(String identity) {
        if (is(Trait.SECRET_IDENTITY)) {
            return Secrets.MASK;
        }
        return is(Trait.REMOTE) ? Secrets.url(identity) : Secrets.value(identity);
    }
}
