/** A status endpoint that needs a worker thread goes silent just when somebody wants to know what is wrong. */
@NullMarked
package dev.aftermath.incidents.status;

import org.jspecify.annotations.NullMarked;
