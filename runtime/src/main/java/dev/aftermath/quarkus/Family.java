package dev.aftermath.quarkus;

import org.jspecify.annotations.Nullable;

/** Targets whose number and names show only when their addresses are read. */
public interface Family {
    /** Asked at each read of any property, so it says no quickly. */
    @Nullable
    Rewriter rewriter(String property);
}
