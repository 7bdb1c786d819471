/** What the dependencies hold: changes of records, their sum, and the reading of stores around each commit. */
@NullMarked
package dev.aftermath.effect;

import org.jspecify.annotations.NullMarked;
