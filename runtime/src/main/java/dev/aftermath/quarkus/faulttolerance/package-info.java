/** Support for SmallRye Fault Tolerance. */
@NullMarked
package dev.aftermath.quarkus.faulttolerance;

import org.jspecify.annotations.NullMarked;
