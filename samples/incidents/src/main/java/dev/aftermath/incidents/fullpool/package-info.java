/** A full pool answered with 500 looks like a bug, so callers give up or retry at once. */
@NullMarked
package dev.aftermath.incidents.fullpool;

import org.jspecify.annotations.NullMarked;
