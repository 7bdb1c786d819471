/** Faults that need no proxy: pools, event loops, the disk and name lookups. */
@NullMarked
package dev.aftermath.quarkus.overload;

import org.jspecify.annotations.NullMarked;
