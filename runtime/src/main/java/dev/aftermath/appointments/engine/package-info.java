/**
 * Drives a worker through a scenario.
 *
 * <p>Within a tick, a crashed worker restarts first, then the tick's tokens fire in written order, then the worker steps
 * until it has nothing due. A barrier's tokens fire at once: at a service, before the worker gets the reply. Both engines
 * keep this order, so equal inputs give equal digests on either.
 */
@NullMarked
package dev.aftermath.appointments.engine;

import org.jspecify.annotations.NullMarked;
