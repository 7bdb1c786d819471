/** Support for Redis clients. */
@NullMarked
package dev.aftermath.quarkus.client.redis;

import org.jspecify.annotations.NullMarked;
