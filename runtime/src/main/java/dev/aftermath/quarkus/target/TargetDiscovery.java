package dev.aftermath.quarkus.target;

import org.jspecify.annotations.Nullable;

/** Targets whose number and names show only when their addresses are read or called. */
public interface TargetDiscovery {
    /** Asked at each read of any property, so it says no quickly. */
    @Nullable
    Rewriter rewriter(String property);

    /** Adds the target that the first call of this client would add, so that a fault can be applied before that. */
    default void anticipate(Class<?> type) {}

    /** Adds the target with this name, if a call could add it. */
    default void anticipate(String name) {}
}
