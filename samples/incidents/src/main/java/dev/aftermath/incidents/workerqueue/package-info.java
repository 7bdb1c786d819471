/** An unbounded worker queue takes every request, and answers them long after their callers have left. The fix is {@code quarkus.thread-pool.queue-size}. */
@NullMarked
package dev.aftermath.incidents.workerqueue;

import org.jspecify.annotations.NullMarked;
