/** An order service that survives its dependencies. Each protection has a test that fails without it. */
@NullMarked
package dev.aftermath.orders;

import org.jspecify.annotations.NullMarked;
