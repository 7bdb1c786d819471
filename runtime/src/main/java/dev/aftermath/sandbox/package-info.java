/** Stateful stand-ins for dependencies: the store, idempotency keys and resources. It knows nothing of faults. */
@NullMarked
package dev.aftermath.sandbox;

import org.jspecify.annotations.NullMarked;
