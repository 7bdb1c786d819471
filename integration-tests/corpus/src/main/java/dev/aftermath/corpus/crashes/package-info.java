/** Operations that keep something in memory. They are in the main sources, as only those beans die in a crash. */
@NullMarked
package dev.aftermath.corpus.crashes;

import org.jspecify.annotations.NullMarked;
