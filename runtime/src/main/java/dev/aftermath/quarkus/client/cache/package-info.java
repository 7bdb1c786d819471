/** Quarkus's cache extension. */
@NullMarked
package dev.aftermath.quarkus.client.cache;

import org.jspecify.annotations.NullMarked;
