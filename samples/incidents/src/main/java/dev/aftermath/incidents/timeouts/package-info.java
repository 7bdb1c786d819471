/** A REST Client left on its default timeout keeps each caller, and a thread, waiting for 30 s. */
@NullMarked
package dev.aftermath.incidents.timeouts;

import org.jspecify.annotations.NullMarked;
