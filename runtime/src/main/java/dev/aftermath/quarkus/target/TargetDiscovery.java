package dev.aftermath.quarkus.target;

import org.jspecify.annotations.Nullable;

/** Targets whose number and names show only when their addresses are read. */
public interface TargetDiscovery {
    /** Asked at each read of any property, so it says no quickly. */
    @Nullable
    Rewriter rewriter(String property);
}
