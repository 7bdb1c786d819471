/** Support for SmallRye Fault Tolerance. */
@NullMarked
package dev.aftermath.quarkus.client.faulttolerance;

import org.jspecify.annotations.NullMarked;
