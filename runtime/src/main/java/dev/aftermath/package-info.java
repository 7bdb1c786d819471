/** What tests import: the beans' interfaces and plain values. Every other package is internal, but for {@code junit} and {@code appointments}. */
@NullMarked
package dev.aftermath;

import org.jspecify.annotations.NullMarked;
