/** Liveness that queries the database has a busy pod restarted, and its load then fills the pools of the others. */
@NullMarked
package dev.aftermath.incidents.liveness;

import org.jspecify.annotations.NullMarked;
