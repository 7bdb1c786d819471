/** A reactive pool lets any number of requests wait for a connection, each with its memory. */
@NullMarked
package dev.aftermath.incidents.waiters;

import org.jspecify.annotations.NullMarked;
