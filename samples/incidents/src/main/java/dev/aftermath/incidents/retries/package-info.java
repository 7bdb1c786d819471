/** Retries multiply the requests to a pool that is already full. */
@NullMarked
package dev.aftermath.incidents.retries;

import org.jspecify.annotations.NullMarked;
