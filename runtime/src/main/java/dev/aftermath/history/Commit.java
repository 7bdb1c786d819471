package dev.aftermath.history;

import java.util.Collection;
import java.util.Set;

/**
 * How a call stands to the commit of its store.
 *
 * @param pending whether its transaction is still open after it
 * @param scope where to look for what the call makes permanent, in its protocol's own terms: tables, keys or filters. It
 *     is empty where the call commits nothing.
 */
public record Commit(boolean pending, Set<String> scope) {

    public static final Commit NONE = new Commit(false, Set.of());
    public static final Commit PENDING = new Commit(true, Set.of());

    public static Commit of(Collection<String> scope) {
        return scope.isEmpty() ? NONE : new Commit(false, Set.copyOf(scope));
    }
}
