/** A double click signed one customer up twice. */
@NullMarked
package dev.aftermath.incidents.doubleclick;

import org.jspecify.annotations.NullMarked;
