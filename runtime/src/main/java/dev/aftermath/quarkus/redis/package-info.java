/** Support for Redis clients. */
@NullMarked
package dev.aftermath.quarkus.redis;

import org.jspecify.annotations.NullMarked;
